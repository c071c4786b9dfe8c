/* Joins the support library to MPI. */
#ifndef RW_CHANNEL_H
#define RW_CHANNEL_H

#include "rw_internal.h"

#include <mpi.h>

/* Works on a duplicate of the communicator. With may_abort, a fault ends the job if some rank is slow to stop. */
void rw_open_channel(MPI_Comm communicator, bool may_abort);
void rw_close_channel(void);

#endif
