/* Ropewalk's support library, as generated code sees it. Compile with -std=c99 -ffp-contract=off -fwrapv.

   These headers include neither mpi.h nor the C library's, so that few names are lost to the program. */
#ifndef RW_ROPEWALK_H
#define RW_ROPEWALK_H

#include "rw_arithmetic.h"
#include "rw_regions.h"
#include "rw_spmd.h"
#include "rw_values.h"

typedef struct {
    /* The entry's heading in SISAL, where #1= labels a type and #1 refers back to it. */
    const char *signature;
    /* Otherwise rank 0 runs the entry alone. */
    bool on_every_rank;
    /* Takes over the arguments. */
    void (*run)(const rw_value *arguments, rw_value *results);
} rw_program;

/* Starts MPI, reads the input, runs the program and prints its results. Returns the exit status. */
int rw_main(const rw_program *program, int argc, char **argv);

/* Opens a recursive function, to fault before the stack is full. As the address of a local escapes, a compiler cannot
   turn an endless recursion into an endless loop. */
#define RW_CHECK_STACK()   \
    char rw_frame = 0;     \
    if (rw_stack_is_full(&rw_frame)) rw_stack_overflow()

bool rw_stack_is_full(char *frame);
RW_NO_RETURN void rw_stack_overflow(void);

#endif
