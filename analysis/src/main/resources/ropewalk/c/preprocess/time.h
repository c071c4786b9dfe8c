#include <stddef.h>
typedef struct time_t time_t;
typedef struct clock_t clock_t;
typedef struct clockid_t clockid_t;
/* Their values differ from one system to another. */
#undef CLOCKS_PER_SEC
#undef CLOCK_REALTIME
#undef CLOCK_MONOTONIC
#undef CLOCK_MONOTONIC_RAW
#undef CLOCK_PROCESS_CPUTIME_ID
#undef TIME_UTC
extern struct system CLOCKS_PER_SEC, CLOCK_REALTIME, CLOCK_MONOTONIC, CLOCK_MONOTONIC_RAW, CLOCK_PROCESS_CPUTIME_ID, TIME_UTC;
