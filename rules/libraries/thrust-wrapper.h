#if defined(HIPPORT_READING_THRUST) || !defined(__HIP__)
#include_next <$HEADER>
#else  // The rest must wait until no header of Thrust's is half read.
#define HIPPORT_READING_THRUST
#include_next <$HEADER>
#include <thrust/common_includes.h>
#endif
