#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#include <algorithm>
#include <string>
#include <vector>

#pragma weak dladdr  // An old C library keeps it in libdl, which the project may not link.

namespace hipport {
namespace rtc {

struct Header {
  const char *name, *text;
};
#include "nvrtc_headers.inc"

// hipRTC's own program is made only when the options are known, since some of them become a header.
struct Program {
  std::string source, name, log, image;
  std::vector<std::string> header_names, header_texts, expressions;
  hiprtcProgram compiled = nullptr;
  ~Program() {
    if (compiled) hiprtcDestroyProgram(&compiled);
  }
};

inline bool is_one_of(const std::string& word, const char* words) {
  return std::string(words).find(' ' + word + ' ') != std::string::npos;
}

// NVRTC has no standard headers, so programs bring stand-ins. Here the real ones are read, and HIP needs them.
inline bool is_stand_in(const std::string& name) {
  for (const Header& each : port_headers())
    if (name == each.name) return true;
  return is_one_of(name,
                   " assert.h float.h inttypes.h limits.h math.h memory.h stdarg.h stddef.h stdint.h stdio.h stdlib.h"
                   " string.h time.h algorithm array cassert cfloat climits cmath complex cstddef cstdint cstdio cstdlib"
                   " cstring ctime functional initializer_list iostream iterator limits new tuple type_traits utility ");
}

// A program's own `typedef long long int64_t;` or `using int8_t = char;` would clash with <stdint.h>'s, so it names that one.
inline std::string with_standard_integers(std::string text) {
  const char* const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
  const char* const standard = " int8_t int64_t uint64_t intptr_t uintptr_t intmax_t uintmax_t size_t ssize_t ptrdiff_t ulong ";
  for (const std::string keyword : {"typedef", "using"})
    for (size_t start = 0; (start = text.find(keyword, start)) != std::string::npos; start++) {
      std::string name;
      bool is_own = false;
      size_t at = start + keyword.size();
      while ((at = text.find_first_not_of(" \t=", at)) != std::string::npos) {
        const std::string word = text.substr(at, text.find_first_not_of(letters, at) - at);
        if (is_one_of(word, " long char ")) is_own = true;
        else if (is_one_of(word, standard)) name = word;
        else if (!is_one_of(word, " signed unsigned int ")) break;
        at += word.size();
      }
      if (is_own && !name.empty() && at < text.size() && text[at] == ';')
        text.replace(start, at - start, "typedef ::" + name + ' ' + name);
    }
  return text;
}

// Messages name the text as NVRTC would.
inline std::string for_clang(const std::string& name, const std::string& text) {
  std::string quoted;
  for (char c : name) quoted += c == '\n' ? " " : c == '"' || c == '\\' ? std::string{'\\', c} : std::string(1, c);
  return "#line 1 \"" + quoted + "\"\n" + with_standard_integers(text) + "\n";
}

inline hiprtcResult create(Program** made, const char* source, const char* name, int count, const char* const* texts,
                           const char* const* names) {
  if (!made) return HIPRTC_ERROR_INVALID_PROGRAM;
  if (!source || count < 0 || (count && !(texts && names))) return HIPRTC_ERROR_INVALID_INPUT;
  Program* program = *made = new Program;
  program->name = name && *name ? name : "default_program";
  program->source = for_clang(program->name, source);
  for (int i = 0; i < count; i++) {
    const std::vector<std::string>& known = program->header_names;
    if (is_stand_in(names[i]) || std::count(known.begin(), known.end(), names[i])) continue;
    // Jitify's prelude undefines `try` and `__host__`, which the real headers cannot bear.
    const bool is_prelude = !strcmp(names[i], "jitify_preinclude.h");
    program->header_names.push_back(names[i]);
    program->header_texts.push_back(for_clang(names[i], is_prelude ? "" : texts[i]));
  }
  return HIPRTC_SUCCESS;
}

inline hiprtcResult destroy(Program** program) {
  if (!program || !*program) return HIPRTC_ERROR_INVALID_PROGRAM;
  delete *program;
  *program = nullptr;
  return HIPRTC_SUCCESS;
}

inline hiprtcResult add_expression(Program* program, const char* expression) {
  if (!program) return HIPRTC_ERROR_INVALID_PROGRAM;
  if (!expression) return HIPRTC_ERROR_INVALID_INPUT;
  if (!program->image.empty()) return HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION;
  program->expressions.push_back(expression);
  return HIPRTC_SUCCESS;
}

struct Options {
  std::vector<std::string> flags;
  std::string macros, includes;
  bool default_device = false;
};

// Returns false for an option that has no meaning here. `value` is what followed `=`, or the next word.
inline bool translate(const std::string& name, const std::string& value, Options& to) {
  const bool is_on = value != "false";
  if (is_one_of(name, " -D --define-macro ")) {
    const size_t sign = value.find('=');
    const std::string body = sign == std::string::npos ? "1" : value.substr(sign + 1);
    to.macros += "#define " + value.substr(0, sign) + ' ' + body + "\n";
  } else if (is_one_of(name, " -U --undefine-macro ")) {
    to.macros += "#undef " + value + "\n";
  } else if (is_one_of(name, " -I --include-path ")) {
    // NVIDIA's headers must not be found where the port has none of that name.
    FILE* sign = fopen((value + "/crt/host_config.h").c_str(), "r");
    if (!sign) sign = fopen((value + "/cub/cub.cuh").c_str(), "r");
    sign ? (void)fclose(sign) : to.flags.push_back("-I" + value);
  } else if (is_one_of(name, " -include --pre-include ")) {
    to.includes += "#include \"" + value + "\"\n";
  } else if (is_one_of(name, " -std --std ")) {
    to.flags.push_back("-std=" + (is_one_of(value, " c++03 c++11 c++14 ") ? std::string("c++17") : value));
  } else if (is_one_of(name, " -default-device --device-as-default-execution-space ")) {
    to.default_device = true;
  } else if (is_one_of(name, " -fmad --fmad ")) {
    if (!is_on) to.flags.push_back("-ffp-contract=off");
  } else if (is_one_of(name, " -ftz --ftz ")) {
    if (is_on) to.flags.push_back("-fgpu-flush-denormals-to-zero");
  } else if (is_one_of(name, " -use_fast_math --use_fast_math ")) {
    for (const char* flag : fast_math_flags()) to.flags.push_back(flag);
  } else if (is_one_of(name, " -w --disable-warnings ")) {
    to.flags.push_back("-w");
  } else if (name == "--offload-arch" || (is_one_of(name, " -arch --gpu-architecture ") && !value.find("gfx"))) {
    to.flags.push_back("--offload-arch=" + value);
  } else {
    // These tune NVIDIA's code or its messages. Without an architecture, hipRTC takes the current GPU's.
    return is_one_of(
        name,
        " -arch --gpu-architecture -G --device-debug -lineinfo --generate-line-info -dopt --dopt -Xptxas --ptxas-options"
        " -maxrregcount --maxrregcount -prec-div --prec-div -prec-sqrt --prec-sqrt -restrict --restrict -rdc -dc"
        " --relocatable-device-code --device-c -dw --device-w -ewp --extensible-whole-program -device-int128"
        " --device-int128 -extra-device-vectorization --extra-device-vectorization -modify-stack-limit"
        " --modify-stack-limit -builtin-move-forward --builtin-move-forward -builtin-initializer-list"
        " --builtin-initializer-list -diag-suppress --diag-suppress -diag-warn --diag-warn -diag-error --diag-error"
        " -err-no --display-error-number -no-err-no --no-display-error-number -brief-diag --brief-diagnostics -minimal"
        " --minimal -no-source-include --no-source-include -split-compile --split-compile -opt-info --optimization-info"
        " -Ofc --Ofast-compile -no-cache --no-cache -pch --pch -pch-dir --pch-dir -Wno-deprecated-gpu-targets"
        " --Wno-deprecated-gpu-targets ");
  }
  return true;
}

// Returns the first option that cannot be translated, or nothing.
inline std::string read_options(int count, const char* const* given, Options& to) {
  const char* with_value = " -D -U -I -include -std -arch --define-macro --undefine-macro --include-path --pre-include"
                           " --std --gpu-architecture -Xptxas -maxrregcount -diag-suppress --diag-suppress ";
  for (int i = 0; i < count; i++) {
    std::string name = given[i], value;
    name.erase(0, name.find_first_not_of(' '));
    const bool is_joined = is_one_of(name.substr(0, 2), " -D -U -I ");
    const size_t end = is_joined ? 2 : name.find_first_of("= ");
    if (end < name.size()) value = name.substr(std::min(name.size(), name.find_first_not_of("= ", end)));
    name = name.substr(0, end);
    if (value.empty() && is_one_of(name, with_value) && i + 1 < count) value = given[++i];
    if (!name.empty() && !translate(name, value, to)) return given[i];
  }
  return "";
}

// The kernels are compiled as hipcc would compile them, with ROCm's installed headers in place of hipRTC's few.
inline std::vector<std::string> base_flags() {
  std::vector<std::string> flags = {"--hiprtc-no-builtin-header", "-U__HIPCC_RTC__", "-DUSE_ROCM", "-std=c++17",
                                    "-include", "__clang_hip_runtime_wrapper.h", "-include", "hipport_prelude.h",
                                    "-Wno-macro-redefined"};
  for (const char* flag : port_flags()) flags.push_back(flag);
  Dl_info library;
  std::string beside = &dladdr && dladdr((void*)&hiprtcVersion, &library) ? library.dli_fname : "";
  beside = beside.substr(0, beside.rfind('/')) + "/..";
  for (const char* root : {(const char*)getenv("ROCM_PATH"), beside.c_str(), "/opt/rocm"})
    if (root) flags.push_back(std::string("-idirafter") + root + "/include");
  return flags;
}

// Jitify finds its headers by reading this message, in NVRTC's words.
inline std::string in_nvrtcs_words(std::string log) {
  const std::string before = ": fatal error: '", after = "' file not found";
  const size_t start = log.find(before), end = log.find(after, start);
  if (end == std::string::npos) return log;
  const size_t column = log.rfind(':', start - 1), line = log.rfind(':', column - 1);
  if (line == std::string::npos) return log;
  const std::string file = log.substr(start + before.size(), end - start - before.size());
  return log.replace(line, end + after.size() - line,
                     '(' + log.substr(line + 1, column - line - 1) + "): catastrophic error: cannot open source file \"" +
                         file + '"');
}

// The port's headers that the program names come before its macros, since a -DN=8 would break them and HIP's.
inline std::string prelude(const Program& program, const Options& options) {
  std::string all = program.source, text;
  for (const std::string& header : program.header_texts) all += header;
  for (const Header& each : port_headers()) {
    const std::string name = each.name;
    if (text.empty() || all.find('<' + name + '>') != std::string::npos || all.find('"' + name + '"') != std::string::npos)
      text += "#include <" + name + ">\n";
  }
  text += "#define __CUDACC_RTC__ 1\n" + options.macros;
  return text + (options.default_device ? "#pragma clang force_cuda_host_device begin\n" : "") + options.includes;
}

inline std::vector<const char*> pointers_to(const std::vector<std::string>& texts) {
  std::vector<const char*> pointers;
  for (const std::string& text : texts) pointers.push_back(text.c_str());
  return pointers;
}

inline hiprtcResult compile(Program* program, int count, const char* const* given) {
  if (!program) return HIPRTC_ERROR_INVALID_PROGRAM;
  if (count < 0 || (count && !given)) return HIPRTC_ERROR_INVALID_INPUT;
  program->image.clear();
  Options options;
  options.flags = base_flags();
  const std::string refused = read_options(count, given, options);
  if (!refused.empty()) {
    program->log = "hipport: the option " + refused + " has no equivalent on AMD GPUs\n";
    return HIPRTC_ERROR_INVALID_OPTION;
  }
  std::vector<std::string> names = program->header_names, texts = program->header_texts;
  for (const Header& each : port_headers()) names.push_back(each.name), texts.push_back(each.text);
  names.push_back("hipport_prelude.h");
  texts.push_back(prelude(*program, options));
  if (program->compiled) hiprtcDestroyProgram(&program->compiled);
  program->compiled = nullptr;
  hiprtcResult status = hiprtcCreateProgram(&program->compiled, program->source.c_str(), "hipport_program.cu",
                                            int(names.size()), pointers_to(texts).data(), pointers_to(names).data());
  for (const std::string& each : program->expressions)
    if (status == HIPRTC_SUCCESS) status = hiprtcAddNameExpression(program->compiled, each.c_str());
  if (status != HIPRTC_SUCCESS) return status;
  status = hiprtcCompileProgram(program->compiled, int(options.flags.size()), pointers_to(options.flags).data());
  size_t size = 0;
  hiprtcGetProgramLogSize(program->compiled, &size);
  std::vector<char> log(size + 1);
  if (size) hiprtcGetProgramLog(program->compiled, log.data());
  program->log = in_nvrtcs_words(log.data());
  if (status != HIPRTC_SUCCESS || (status = hiprtcGetCodeSize(program->compiled, &size)) != HIPRTC_SUCCESS) return status;
  program->image.resize(size);
  return hiprtcGetCode(program->compiled, &program->image[0]);
}

inline hiprtcResult lowered_name(Program* program, const char* expression, const char** name) {
  if (!program) return HIPRTC_ERROR_INVALID_PROGRAM;
  if (program->image.empty()) return HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION;
  return hiprtcGetLoweredName(program->compiled, expression, name);
}

// As in NVRTC, a text's size counts its final zero.
inline std::string log_of(const Program& program) { return program.log + '\0'; }
inline std::string cubin_of(const Program& program) { return program.image; }
inline std::string ptx_of(const Program& program) {
  std::string text = HIPPORT_PTX_MARK;
  for (size_t i = 0; i < program.image.size(); i++) {
    const unsigned char byte = program.image[i];
    text.append(i % 48 ? "" : "\n").append({"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]});
  }
  return text + "\n.end\n" + '\0';
}

inline hiprtcResult give(std::string (*part)(const Program&), Program* program, size_t* size, char* to) {
  if (!program) return HIPRTC_ERROR_INVALID_PROGRAM;
  if (!size && !to) return HIPRTC_ERROR_INVALID_INPUT;
  size ? *size = part(*program).size() : part(*program).copy(to, std::string::npos);
  return HIPRTC_SUCCESS;
}
inline hiprtcResult cubin(Program* program, char* to) { return give(cubin_of, program, nullptr, to); }
inline hiprtcResult cubin_size(Program* program, size_t* size) { return give(cubin_of, program, size, nullptr); }
inline hiprtcResult ptx(Program* program, char* to) { return give(ptx_of, program, nullptr, to); }
inline hiprtcResult ptx_size(Program* program, size_t* size) { return give(ptx_of, program, size, nullptr); }
inline hiprtcResult messages(Program* program, char* to) { return give(log_of, program, nullptr, to); }
inline hiprtcResult messages_size(Program* program, size_t* size) { return give(log_of, program, size, nullptr); }

inline hiprtcResult version(int* major, int* minor) {
  if (!major || !minor) return HIPRTC_ERROR_INVALID_INPUT;
  *major = 12, *minor = 8;
  return HIPRTC_SUCCESS;
}

}  // namespace rtc
}  // namespace hipport

#undef nvrtcProgram
#undef nvrtcAddNameExpression
#undef nvrtcDestroyProgram
#undef nvrtcGetCUBIN
#undef nvrtcGetCUBINSize
#undef nvrtcGetLoweredName
#undef nvrtcGetPTX
#undef nvrtcGetPTXSize
#undef nvrtcGetProgramLog
#undef nvrtcGetProgramLogSize
#undef nvrtcVersion
typedef hipport::rtc::Program* nvrtcProgram;
#define nvrtcAddNameExpression hipport::rtc::add_expression
#define nvrtcCompileProgram hipport::rtc::compile
#define nvrtcCreateProgram hipport::rtc::create
#define nvrtcDestroyProgram hipport::rtc::destroy
#define nvrtcGetCUBIN hipport::rtc::cubin
#define nvrtcGetCUBINSize hipport::rtc::cubin_size
#define nvrtcGetLoweredName hipport::rtc::lowered_name
#define nvrtcGetPTX hipport::rtc::ptx
#define nvrtcGetPTXSize hipport::rtc::ptx_size
#define nvrtcGetProgramLog hipport::rtc::messages
#define nvrtcGetProgramLogSize hipport::rtc::messages_size
#define nvrtcVersion hipport::rtc::version
