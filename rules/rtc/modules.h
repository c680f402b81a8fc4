#include <stdio.h>
#include <stdlib.h>

// Returns the code object that a text of hexadecimal digits holds, or null for any other image.
// It is never freed, since HIP may read an image until its module is unloaded.
static inline char* hipport_decoded_ptx(const void* image) {
  const char* text = (const char*)image;
  if (!text) return 0;
  text += strspn(text, " \t\r\n");
  if (strncmp(text, HIPPORT_PTX_MARK, strlen(HIPPORT_PTX_MARK))) return 0;
  text += strlen(HIPPORT_PTX_MARK);
  {
    const size_t length = strspn(text, "0123456789abcdef \t\r\n");
    char* code = (char*)calloc(length / 2 + 1, 1);
    size_t i, digits = 0;
    for (i = 0; code && i < length; i++)
      if (text[i] >= '0') code[digits / 2] = (char)(code[digits / 2] * 16 + text[i] % 16 + text[i] / 64 * 9), digits++;
    return code;
  }
}

static inline hipError_t hipport_module_load_data(hipModule_t* module, const void* image) {
  const char* code = hipport_decoded_ptx(image);
  return hipModuleLoadData(module, code ? code : image);
}

// The options steer NVIDIA's assembler, which does not run. Its logs are empty.
static inline hipError_t hipport_module_load_data_ex(hipModule_t* module, const void* image, unsigned count,
                                                     hipJitOption* options, void** values) {
  unsigned i;
  for (i = 0; i < count; i++)
    if ((options[i] == hipJitOptionInfoLogBuffer || options[i] == hipJitOptionErrorLogBuffer) && values[i])
      *(char*)values[i] = 0;
  return hipport_module_load_data(module, image);
}

static inline hipError_t hipport_module_load(hipModule_t* module, const char* path) {
  FILE* file = path ? fopen(path, "rb") : 0;
  const long size = file && !fseek(file, 0, SEEK_END) ? ftell(file) : 0;
  char* text = size > 0 ? (char*)calloc((size_t)size + 1, 1) : 0;
  char* code = text && !fseek(file, 0, SEEK_SET) && fread(text, (size_t)size, 1, file) ? hipport_decoded_ptx(text) : 0;
  if (file) fclose(file);
  free(text);
  return code ? hipModuleLoadData(module, code) : hipModuleLoad(module, path);
}

#define hipModuleLoad hipport_module_load
#define hipModuleLoadData hipport_module_load_data
#define hipModuleLoadDataEx hipport_module_load_data_ex
#define hipModuleLoadFatBinary hipport_module_load_data
#if HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR >= 702
static inline hipError_t hipport_library_load_data(hipLibrary_t* library, const void* image, hipJitOption* options,
                                                   void** values, unsigned count, hipLibraryOption* library_options,
                                                   void** library_values, unsigned library_count) {
  const char* code = hipport_decoded_ptx(image);
  return hipLibraryLoadData(library, code ? code : image, options, values, count, library_options, library_values,
                            library_count);
}
#define hipLibraryLoadData hipport_library_load_data
#endif
