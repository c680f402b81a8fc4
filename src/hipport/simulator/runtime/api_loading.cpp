// hipRTC, and the driver API's modules and contexts. loading.py compiles for these calls while the program waits.
#include <elf.h>
#include <hip/hiprtc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>

#include "api.h"
#include "loading.h"
#include "report.h"

struct _hiprtcProgram {
  std::string source, name, log, image;
  std::vector<std::string> header_names, header_texts, expressions;
  std::map<std::string, std::string> lowered;
};

// One with no id stands for a code object that the build made. Its kernels are sought among the program's own files.
struct ihipModule_t {
  std::string id;
};

namespace sim {
namespace {

// loading.py has the same.
constexpr char kImageMark[] = "; simulated module\n";
// Above the program and its heap, and below 4 GiB, where shared variables must lie.
constexpr uintptr_t kFirstModuleAddress = 0x60000000;

}  // namespace

// Both ways, each text is its length, a line end and its bytes.
Texts ask_hipport(const Texts& request) {
  const char* command = __sim_loader ? __sim_loader : getenv("HIPPORT_RUN_LOADER");
  if (!command) not_modelled("run-time compilation outside `hipport run`");
  std::string path = std::filesystem::temp_directory_path() / "hipport-XXXXXX";
  close(mkstemp(path.data()));
  {
    std::ofstream file(path, std::ios::binary);
    for (const std::string& text : request) file << text.size() << '\n' << text;
  }
  const unsigned seconds_left = alarm(0);  // Compiling does not count towards the time limit.
  const int status = system((std::string(command) + " <'" + path + "' >'" + path + ".answer'").c_str());
  alarm(seconds_left);
  Texts answer;
  std::ifstream file(path + ".answer", std::ios::binary);
  for (size_t size; file >> size && file.ignore();) file.read(answer.emplace_back(size, '\0').data(), size);
  unlink(path.c_str()), unlink((path + ".answer").c_str());
  if (status || answer.empty()) not_modelled("this code that is compiled at run time, for the reason above");
  return answer;
}

namespace {

// Returns the id of the module, which has registered itself.
std::string load(const char* image) {
  if (__sim_loader) {
    const Texts answer = ask_hipport({"link", image});
    return __sim_open_module(answer[1].c_str()), answer[0];
  }
  static uintptr_t next = kFirstModuleAddress;
  const Texts answer = ask_hipport({"link", image, std::filesystem::read_symlink("/proc/self/exe"), format("%lx", next)});
  const char* file = answer[1].data();
  const auto* header = reinterpret_cast<const Elf64_Ehdr*>(file);
  const auto* first = reinterpret_cast<const Elf64_Phdr*>(file + header->e_phoff);
  uintptr_t end = next;
  for (const auto* each = first; each < first + header->e_phnum; each++)
    if (each->p_type == PT_LOAD) end = std::max<uintptr_t>(end, each->p_vaddr + each->p_memsz);
  void* start = reinterpret_cast<void*>(next);
  if (mmap(start, end - next, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1,
           0) != start)
    not_modelled("so many modules, or so large a heap beside them");
  for (const auto* each = first; each < first + header->e_phnum; each++)
    if (each->p_type == PT_LOAD) memcpy(reinterpret_cast<void*>(each->p_vaddr), file + each->p_offset, each->p_filesz);
  next = (end | 0xffff) + 1;
  reinterpret_cast<void (*)()>(header->e_entry)();
  return answer[0];
}

bool starts_with(const void* image, const char* mark) {
  return !strncmp(static_cast<const char*>(image), mark, strlen(mark));
}

const Symbol* symbol_in(hipModule_t module, const char* name, Symbol::Kind kind) {
  const Symbol* symbol = module && name ? module_symbol(module->id, name) : nullptr;
  if (!symbol && module && name && module->id.empty())
    warn("missing-kernel", format("none of the program's sources has `%s`; name the source of the loaded file too", name));
  return symbol && symbol->kind == kind ? symbol : nullptr;
}

// The arguments of a launch that gives them in one buffer, each at its natural alignment.
std::vector<void*> unpacked(const KernelFacts& facts, void** extra) {
  char* buffer = nullptr;
  for (; *extra != HIP_LAUNCH_PARAM_END; extra += 2)
    if (extra[0] == HIP_LAUNCH_PARAM_BUFFER_POINTER) buffer = static_cast<char*>(extra[1]);
  std::vector<void*> arguments;
  for (u64 i = 0, offset = 0; i < facts.argument_count; offset += facts.argument_sizes[i++]) {
    const u64 alignment = facts.argument_alignments[i];
    arguments.push_back(buffer + (offset = (offset + alignment - 1) / alignment * alignment));
  }
  return arguments;
}

hipCtx_t the_context() { return reinterpret_cast<hipCtx_t>(&forever<ihipModule_t>()); }

}  // namespace
}  // namespace sim

extern "C" {
using namespace sim;

#if HIP_VERSION_MAJOR < 7
using ListOfTexts = const char**;
#else
using ListOfTexts = const char* const*;
#endif

hiprtcResult hiprtcCreateProgram(hiprtcProgram* made, const char* source, const char* name, int count, ListOfTexts texts,
                                 ListOfTexts names) {
  if (!made || !source || count < 0) return HIPRTC_ERROR_INVALID_INPUT;
  *made = new _hiprtcProgram{source, name ? name : "program", "", "", {names, names + count}, {texts, texts + count}};
  return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcDestroyProgram(hiprtcProgram* program) { return delete *program, HIPRTC_SUCCESS; }

hiprtcResult hiprtcAddNameExpression(hiprtcProgram program, const char* expression) {
  return program->expressions.push_back(expression), HIPRTC_SUCCESS;
}

hiprtcResult hiprtcCompileProgram(hiprtcProgram program, int count, ListOfTexts options) {
  Texts request = {"compile", program->source};
  for (const Texts& list : {Texts(options, options + count), program->header_names, program->header_texts,
                            program->expressions}) {
    request.push_back(std::to_string(list.size()));
    request.insert(request.end(), list.begin(), list.end());
  }
  const Texts answer = ask_hipport(request);
  program->log = answer[0], program->image = answer[1];
  for (size_t i = 2; i < answer.size(); i++) program->lowered[program->expressions[i - 2]] = answer[i];
  return program->image.empty() ? HIPRTC_ERROR_COMPILATION : HIPRTC_SUCCESS;
}

hiprtcResult hiprtcGetLoweredName(hiprtcProgram program, const char* expression, const char** name) {
  const auto found = program->lowered.find(expression);
  if (found == program->lowered.end()) return HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
  return *name = found->second.c_str(), HIPRTC_SUCCESS;
}

hiprtcResult hiprtcGetProgramLogSize(hiprtcProgram program, size_t* size) {
  return *size = program->log.size(), HIPRTC_SUCCESS;
}
hiprtcResult hiprtcGetProgramLog(hiprtcProgram program, char* log) {
  return program->log.copy(log, std::string::npos), HIPRTC_SUCCESS;
}
hiprtcResult hiprtcGetCodeSize(hiprtcProgram program, size_t* size) {
  return *size = program->image.size() + 1, HIPRTC_SUCCESS;
}
hiprtcResult hiprtcGetCode(hiprtcProgram program, char* code) {
  return strcpy(code, program->image.c_str()), HIPRTC_SUCCESS;
}
hiprtcResult hiprtcVersion(int* major, int* minor) { return *major = 9, *minor = 0, HIPRTC_SUCCESS; }
const char* hiprtcGetErrorString(hiprtcResult status) {
  if (status == HIPRTC_ERROR_INVALID_OPTION) return "HIPRTC_ERROR_INVALID_OPTION";
  return !status ? "HIPRTC_SUCCESS" : status == HIPRTC_ERROR_COMPILATION ? "HIPRTC_ERROR_COMPILATION" : "HIPRTC_ERROR";
}

hipError_t hipModuleLoadData(hipModule_t* module, const void* image) {
  ApiLock lock;
  if (!image) return fail(hipErrorInvalidValue);
  if (starts_with(image, kImageMark)) return answer(module, new ihipModule_t{load(static_cast<const char*>(image))});
  const auto* header = static_cast<const Elf64_Ehdr*>(image);
  if (starts_with(image, "__CLANG_OFFLOAD_BUNDLE__") || starts_with(image, "CCOB") ||
      (starts_with(image, ELFMAG) && header->e_machine == EM_AMDGPU))
    return answer(module, new ihipModule_t);
  warn("invalid-image", "the program loads a module that is no AMD code object; make it again with the ROCm build");
  return fail(hipErrorInvalidImage);
}

hipError_t hipModuleLoadDataEx(hipModule_t* module, const void* image, unsigned, hipJitOption*, void**) {
  return hipModuleLoadData(module, image);
}

hipError_t hipModuleLoad(hipModule_t* module, const char* path) {
  std::ifstream file(path, std::ios::binary);
  std::stringstream content;
  return file && content << file.rdbuf() ? hipModuleLoadData(module, content.str().c_str()) : fail(hipErrorFileNotFound);
}

hipError_t hipModuleUnload(hipModule_t module) { return module ? hipSuccess : fail(hipErrorInvalidResourceHandle); }

hipError_t hipModuleGetFunction(hipFunction_t* function, hipModule_t module, const char* name) {
  ApiLock lock;
  const Symbol* kernel = symbol_in(module, name, Symbol::kKernel);
  return kernel ? answer(function, (hipFunction_t)kernel) : fail(hipErrorNotFound);
}

hipError_t hipModuleGetGlobal(hipDeviceptr_t* address, size_t* size, hipModule_t module, const char* name) {
  ApiLock lock;
  const Symbol* variable = symbol_in(module, name, Symbol::kVariable);
  if (!variable) return fail(hipErrorNotFound);
  if (address) *address = variable->address;
  if (size) *size = variable->size;
  return hipSuccess;
}

hipError_t hipModuleLaunchKernel(hipFunction_t kernel, unsigned x, unsigned y, unsigned z, unsigned block_x,
                                 unsigned block_y, unsigned block_z, unsigned shared, hipStream_t stream,
                                 void** arguments, void** extra) {
  if (!kernel) return fail(hipErrorInvalidResourceHandle);
  std::vector<void*> packed;
  if (extra && !arguments) arguments = (packed = unpacked(*((const Symbol*)kernel)->facts, extra)).data();
  return hipLaunchKernel(kernel, dim3(x, y, z), dim3(block_x, block_y, block_z), arguments, shared, stream);
}

hipError_t hipModuleLaunchCooperativeKernel(hipFunction_t kernel, unsigned x, unsigned y, unsigned z, unsigned block_x,
                                            unsigned block_y, unsigned block_z, unsigned shared, hipStream_t stream,
                                            void** arguments) {
  return hipLaunchCooperativeKernel((const void*)kernel, dim3(x, y, z), dim3(block_x, block_y, block_z), arguments, shared,
                                    stream);
}

hipError_t hipFuncGetAttribute(int* value, hipFunction_attribute attribute, hipFunction_t kernel) {
  hipFuncAttributes all;
  if (hipError_t error = hipFuncGetAttributes(&all, kernel)) return error;
  switch (attribute) {
    case HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK: return answer(value, all.maxThreadsPerBlock);
    case HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES: return answer(value, all.sharedSizeBytes);
    case HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES: return answer(value, all.maxDynamicSharedSizeBytes);
    case HIP_FUNC_ATTRIBUTE_NUM_REGS: return answer(value, all.numRegs);
    default: return answer(value, 0);
  }
}

hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, hipFunction_t kernel, int threads,
                                                              size_t shared) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void*)kernel, threads, shared);
}
hipError_t hipModuleOccupancyMaxPotentialBlockSize(int* blocks, int* threads, hipFunction_t kernel, size_t shared,
                                                   int limit) {
  return hipOccupancyMaxPotentialBlockSize(blocks, threads, (const void*)kernel, shared, limit);
}
hipError_t hipModuleOccupancyMaxPotentialBlockSizeWithFlags(int* blocks, int* threads, hipFunction_t kernel,
                                                            size_t shared, int limit, unsigned) {
  return hipModuleOccupancyMaxPotentialBlockSize(blocks, threads, kernel, shared, limit);
}

// As in HIP, a device has one context.
hipError_t hipCtxCreate(hipCtx_t* context, unsigned, hipDevice_t device) {
  return device ? fail(hipErrorInvalidValue) : answer(context, the_context());
}
hipError_t hipDevicePrimaryCtxRetain(hipCtx_t* context, hipDevice_t device) { return hipCtxCreate(context, 0, device); }
hipError_t hipCtxGetCurrent(hipCtx_t* context) { return answer(context, the_context()); }
hipError_t hipCtxPopCurrent(hipCtx_t* context) { return context ? answer(context, the_context()) : hipSuccess; }
hipError_t hipCtxGetDevice(hipDevice_t* device) { return answer(device, 0); }
hipError_t hipCtxSetCurrent(hipCtx_t) { return hipSuccess; }
hipError_t hipCtxPushCurrent(hipCtx_t) { return hipSuccess; }
hipError_t hipCtxDestroy(hipCtx_t) { return hipSuccess; }
hipError_t hipDevicePrimaryCtxRelease(hipDevice_t) { return hipSuccess; }

// A loaded module calls these by other names, since the C library chooses its own only when the program starts.
void* __sim_memcpy(void* to, const void* from, size_t size) { return memcpy(to, from, size); }
void* __sim_memmove(void* to, const void* from, size_t size) { return memmove(to, from, size); }
void* __sim_memset(void* to, int byte, size_t size) { return memset(to, byte, size); }
}
