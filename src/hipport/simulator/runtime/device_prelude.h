// Read before each source file in the device pass. These definitions take the place of the device
// library's, which talk to a GPU driver; clang links a library function only if it is undefined.
#pragma once

namespace hipport_simulator {

using Word = unsigned long;

extern "C" {
__attribute__((device)) Word __sim_message_begin(int is_assertion);
__attribute__((device)) Word __sim_message_text(Word message, const char* text, unsigned last);
__attribute__((device)) Word __sim_message_values(Word message, const Word* values, unsigned count, unsigned last);
__attribute__((device)) Word __sim_heap_allocate(Word size);
__attribute__((device)) void __sim_heap_free(Word address);
__attribute__((device)) void __sim_grid_sync();
}

// By symbol, since HIP's versions declare these with different integer types.
#define HIPPORT_REPLACE(Result, name, parameters)                                \
  __attribute__((device, weak)) Result name parameters __asm__("__ockl_" #name); \
  __attribute__((device, weak)) Result name parameters

#define HIPPORT_REPLACE_APPENDERS(family)                                                                  \
  HIPPORT_REPLACE(Word, family##_append_string_n, (Word message, const char* text, Word, unsigned last)) { \
    return __sim_message_text(message, text, last);                                                        \
  }                                                                                                        \
  HIPPORT_REPLACE(Word, family##_append_args,                                                              \
                  (Word message, unsigned count, Word a, Word b, Word c, Word d, Word e, Word f, Word g,   \
                   unsigned last)) {                                                                       \
    const Word values[] = {a, b, c, d, e, f, g};                                                           \
    return __sim_message_values(message, values, count, last);                                             \
  }

HIPPORT_REPLACE_APPENDERS(printf)
HIPPORT_REPLACE_APPENDERS(fprintf)
HIPPORT_REPLACE(Word, printf_begin, (Word)) { return __sim_message_begin(0); }
// HIP writes to stderr only for a failed assertion.
HIPPORT_REPLACE(Word, fprintf_stderr_begin, ()) { return __sim_message_begin(1); }
HIPPORT_REPLACE(Word, dm_alloc, (Word size)) { return __sim_heap_allocate(size); }
HIPPORT_REPLACE(void, dm_dealloc, (Word address)) { __sim_heap_free(address); }
HIPPORT_REPLACE(void, grid_sync, ()) { __sim_grid_sync(); }

#undef HIPPORT_REPLACE_APPENDERS
#undef HIPPORT_REPLACE

}  // namespace hipport_simulator
