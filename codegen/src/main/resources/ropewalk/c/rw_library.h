/* The library form: a program that an application calls, with each rank's own blocks. */
#ifndef RW_LIBRARY_H
#define RW_LIBRARY_H

#include <mpi.h>

#include "ropewalk.h"

/* An argument or a result. */
typedef struct {
    const char *name;
    rw_kind kind;
    /* 0 for a scalar. */
    int dimensions;
    /* The scalar, or the block's elements. A result's are allocated by the call. */
    void *data;
    /* The array's bounds, and the block's. */
    int64_t *low, *high, *first, *last;
} rw_port;

/* The last four members of a port. An argument's are written only by rw_find_blocks. */
#define RW_BOUNDS(block) \
    (int64_t *) block->low, (int64_t *) block->high, (int64_t *) block->first, (int64_t *) block->last
#define RW_SCALAR 0, 0, 0, 0

typedef struct {
    void (*run)(const rw_value *arguments, rw_value *results);
    /* Whether run deals its arguments out. Otherwise every rank runs the whole program, on whole arrays. */
    bool on_every_rank;
    int argument_count, result_count;
    /* The arguments, then the results. */
    rw_port *ports;
} rw_call;

/* Both are collective, and return 0, or 1 on every rank after a fault. */

/* Sets first and last in each array among the arguments. */
int rw_find_blocks(MPI_Comm communicator, rw_call call);
int rw_run_on_blocks(MPI_Comm communicator, rw_call call);

/* The message of the last call's fault. */
const char *rw_failure(void);

#endif
