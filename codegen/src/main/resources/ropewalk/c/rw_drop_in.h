/* Ropewalk's support for loop regions that run on all the ranks of an MPI job. */
#ifndef RW_DROP_IN_H
#define RW_DROP_IN_H

#include "rw_regions.h"

/* Makes a region known before MPI starts, and gives its number. Other ranks run it by calling `serve`. */
int rw_region_enrol(const char *name, void (*serve)(void));
#define RW_BEFORE_MPI __attribute__((constructor(200)))

/* Whether a region may start: only on the thread that started MPI, outside other regions, and until MPI ends. */
int rw_region_may_start(void);
/* For the times that ROPEWALK_TIMES asks for: the scatter, and then the computation, is over. */
void rw_region_lap(void);

/* An array, the array that starts at an element, and the length of a row, for the functions that run regions. */
#define RW_MEMORY(array) ((void *) (array))
#define RW_ADDRESS(element) ((void *) &(element))
#define RW_LENGTH(row) ((int) (sizeof(row) / (sizeof *(row) + !sizeof *(row))))

/* A length that rank 0 has sent, but as a constant if it is one. Rows are then as quick to reach as in your own code. */
#define RW_KNOWN(declared, sent) (__builtin_constant_p(declared) ? (int) (declared) : (sent))

/* At -O2, GCC would leave most of a function's independent loops as they are. */
#if __GNUC__ >= 12 && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__) && !defined(__clang__)
#define RW_VECTORISED __attribute__((optimize("tree-loop-vectorize", "vect-cost-model=dynamic")))
#else
#define RW_VECTORISED
#endif

/* Says that the iterations of the next loop are independent. */
#if defined(_OPENMP)
#define RW_INDEPENDENT _Pragma("omp simd")
#elif defined(__clang__)
#define RW_INDEPENDENT
#else
#define RW_INDEPENDENT _Pragma("GCC ivdep")
#endif

#endif
