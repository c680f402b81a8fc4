#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct hipport_set {
  pthread_mutex_t lock;
  size_t count, room;
  size_t* members;
} hipport_set;

// A global variable would not be shared with a plugin, or with a library that hides its symbols. The C library's table
// of message folders is, so a set's address is filed there under the set's name.
extern char* hipport_process_table(const char* key, const char* new_value) __asm__("bindtextdomain");

static inline hipport_set* hipport_find_set(const char* name) {
  void* set = NULL;
  char address[40];
  const char* filed = hipport_process_table(name, NULL);
  if (filed && sscanf(filed, "/hipport/%p", &set) == 1) return (hipport_set*)set;
  if (!(set = calloc(1, sizeof(hipport_set)))) abort();
  snprintf(address, sizeof address, "/hipport/%p", set);
  hipport_process_table(name, address);
  return (hipport_set*)set;
}

// Defines the function `name`. Constructors run one at a time, so the set is made only once.
#define HIPPORT_PROCESS_SET(name)                                                                               \
  static hipport_set* name##_found;                                                                             \
  static inline hipport_set* name(void) { return name##_found ? name##_found : hipport_find_set(#name); }       \
  __attribute__((constructor(101))) static void name##_find(void) { name##_found = hipport_find_set(#name); }

// A function that releases something may be a template's argument, so in C++ it must be the same in every file.
#if defined(__cplusplus)
#define HIPPORT_RELEASING extern "C" inline
#else
#define HIPPORT_RELEASING static inline
#endif

static inline void hipport_insert(hipport_set* set, size_t member) {
  pthread_mutex_lock(&set->lock);
  if (set->count == set->room) {
    set->room = 2 * set->room + 8;
    if (!(set->members = (size_t*)realloc(set->members, set->room * sizeof member))) abort();
  }
  set->members[set->count++] = member;
  pthread_mutex_unlock(&set->lock);
}

static inline int hipport_search(hipport_set* set, size_t member, int erase) {
  size_t end;
  pthread_mutex_lock(&set->lock);
  for (end = set->count; end && set->members[end - 1] != member;) --end;
  if (end && erase) set->members[end - 1] = set->members[--set->count];
  pthread_mutex_unlock(&set->lock);
  return end != 0;
}
static inline int hipport_contains(hipport_set* set, size_t member) { return hipport_search(set, member, 0); }
static inline int hipport_erase(hipport_set* set, size_t member) { return hipport_search(set, member, 1); }

// A handle that was never set may be passed on, and clang must not conclude that this cannot happen.
#if defined(__clang__)
#define HIPPORT_MAYBE_UNSET __attribute__((maybe_undef))
#else
#define HIPPORT_MAYBE_UNSET
#endif
