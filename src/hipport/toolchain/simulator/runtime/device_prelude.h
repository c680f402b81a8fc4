// Read before each source file in the device pass. These definitions take the place of the device
// library's, which talk to a GPU driver; clang links a library function only if it is undefined.
#pragma once

#define HIPPORT_SIM_DECLARE extern "C" __attribute__((device))
#define HIPPORT_SIM_REPLACE extern "C" __attribute__((device, weak))

HIPPORT_SIM_DECLARE unsigned long __sim_message_begin(int is_assertion);
HIPPORT_SIM_DECLARE unsigned long __sim_message_text(unsigned long message, const char* text, unsigned last);
HIPPORT_SIM_DECLARE unsigned long __sim_message_values(unsigned long message, const unsigned long* values,
                                                       unsigned count, unsigned last);
HIPPORT_SIM_DECLARE unsigned long __sim_heap_allocate(unsigned long size);
HIPPORT_SIM_DECLARE void __sim_heap_free(unsigned long address);
HIPPORT_SIM_DECLARE void __sim_grid_sync();

#define HIPPORT_SIM_APPENDERS(family)                                                                                \
  HIPPORT_SIM_REPLACE unsigned long family##_append_string_n(unsigned long message, const char* text, unsigned long, \
                                                             unsigned last) {                                        \
    return __sim_message_text(message, text, last);                                                                  \
  }                                                                                                                  \
  HIPPORT_SIM_REPLACE unsigned long family##_append_args(                                                            \
      unsigned long message, unsigned count, unsigned long a, unsigned long b, unsigned long c, unsigned long d,     \
      unsigned long e, unsigned long f, unsigned long g, unsigned last) {                                            \
    const unsigned long values[] = {a, b, c, d, e, f, g};                                                            \
    return __sim_message_values(message, values, count, last);                                                       \
  }

HIPPORT_SIM_APPENDERS(__ockl_printf)
HIPPORT_SIM_APPENDERS(__ockl_fprintf)
HIPPORT_SIM_REPLACE unsigned long __ockl_printf_begin(unsigned long) { return __sim_message_begin(0); }
// HIP writes to stderr only for a failed assertion.
HIPPORT_SIM_REPLACE unsigned long __ockl_fprintf_stderr_begin() { return __sim_message_begin(1); }
HIPPORT_SIM_REPLACE unsigned long long __ockl_dm_alloc(unsigned long long size) { return __sim_heap_allocate(size); }
HIPPORT_SIM_REPLACE void __ockl_dm_dealloc(unsigned long long address) { __sim_heap_free(address); }
HIPPORT_SIM_REPLACE void __ockl_grid_sync() { __sim_grid_sync(); }

#undef HIPPORT_SIM_APPENDERS
#undef HIPPORT_SIM_REPLACE
#undef HIPPORT_SIM_DECLARE
