/* Ropewalk's support for loop regions that run on all the ranks of an MPI job.

   MPI starts before main and ends at exit. Only rank 0 runs main; the others wait here for its regions. With
   ROPEWALK_TIMES set, each run of a region reports its seconds on standard error. */
#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#endif
#define RW_DROP_IN

#include <mpi.h>
#include <sched.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "ropewalk_mpi.h"

/* MPI counts in int, so a long message goes in chunks of so many bytes. */
#ifndef RW_CHUNK
#define RW_CHUNK (1 << 26)
#endif
/* A message of so many bytes, in pieces of so many on average, is not copied into a buffer first. */
#define RW_LEAST_IN_PLACE (RW_CHUNK < 32768 ? RW_CHUNK : 32768)
#define RW_LEAST_PIECE 256
#define RW_SPINS 200
#define RW_SECONDS_AWAKE 0.02

typedef enum { RW_PAYLOAD, RW_SCATTER, RW_GATHER, RW_CONTROL } rw_purpose;
enum { RW_FOR_INPUT = -2, RW_FOR_GATHER = -3 };

typedef struct {
    rw_purpose purpose;
    int cause;
} rw_reason;

#define RW_UNREPORTED ((rw_reason){RW_CONTROL, 0})

typedef struct {
    MPI_Request request;
    /* On a message's last chunk, its buffer. */
    void *buffer;
} rw_posting;

typedef struct {
    const char *name;
    void (*serve)(void);
} rw_enrolled;

static struct {
    int count, room, bytes, *lengths;
    MPI_Aint *places;
} pieces;

static int rw_rank, rw_ranks;
static rw_posting *postings;
static rw_enrolled *enrolled;
static int posting_count, enrolled_count, running, lap_count, timed;
static double laps[3];
static pid_t leader;
/* Whether this thread may start a region now. */
static __thread bool leads;

static void *checked(void *memory, double bytes) {
    if (!memory) {
        fprintf(stderr, "error: out of memory (rank %d asked for %.0f bytes)\n", rw_rank, bytes);
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
    return memory;
}

static void *rw_resize(void *block, int64_t bytes) {
    return checked(realloc(block, bytes), (double) bytes);
}

static void *rw_new(int64_t bytes) {
    return rw_resize(NULL, bytes);
}

static void rw_free(void *block) {
    free(block);
}

/* It yields, since there may be more ranks than cores. A rank that may wait for long goes on to sleep. */
static void complete(MPI_Request *request, bool may_sleep) {
    double start = may_sleep ? MPI_Wtime() : 0;
    int done = 0;
    for (int64_t tries = 0; MPI_Test(request, &done, MPI_STATUS_IGNORE), !done; tries++) {
        if (may_sleep && MPI_Wtime() - start > RW_SECONDS_AWAKE) {
            nanosleep(&(struct timespec){0, 200000}, NULL);
        } else if (tries > RW_SPINS) {
            sched_yield();
        }
    }
}

/* Keeps a request, and the buffer to free after it, until the next flush. */
static MPI_Request *posted(void *buffer) {
    postings = rw_resize(postings, ++posting_count * sizeof(rw_posting));
    postings[posting_count - 1].buffer = buffer;
    return &postings[posting_count - 1].request;
}

/* Starts a message, and takes over its buffer. */
static void rw_send(int peer, void *buffer, int64_t bytes, rw_reason reason) {
    (void) reason;
    for (int64_t done = 0; done < bytes; done += RW_CHUNK) {
        bool last = bytes - done <= RW_CHUNK;
        MPI_Isend((char *) buffer + done, last ? (int) (bytes - done) : RW_CHUNK, MPI_BYTE, peer, 0, MPI_COMM_WORLD,
                  posted(last ? buffer : NULL));
    }
}

static void rw_receive(int peer, void *buffer, int64_t bytes, rw_reason reason) {
    for (int64_t done = 0; done < bytes; done += RW_CHUNK) {
        MPI_Request request;
        MPI_Irecv((char *) buffer + done, bytes - done <= RW_CHUNK ? (int) (bytes - done) : RW_CHUNK, MPI_BYTE, peer, 0,
                  MPI_COMM_WORLD, &request);
        complete(&request, reason.purpose == RW_CONTROL);
    }
}

/* Sends or receives the pieces so far where they lie, as one chunk. */
static void move_pieces(int sender, int receiver) {
    MPI_Datatype type;
    MPI_Request request;
    if (pieces.count == 0) {
        return;
    }
    MPI_Type_create_hindexed(pieces.count, pieces.lengths, pieces.places, MPI_BYTE, &type);
    MPI_Type_commit(&type);
    if (sender == rw_rank) {
        MPI_Isend(MPI_BOTTOM, 1, type, receiver, 0, MPI_COMM_WORLD, posted(NULL));
    } else {
        MPI_Irecv(MPI_BOTTOM, 1, type, sender, 0, MPI_COMM_WORLD, &request);
        complete(&request, false);
    }
    MPI_Type_free(&type);
    pieces.count = pieces.bytes = 0;
}

static void add_piece(int sender, int receiver, char *start, int64_t bytes) {
    while (bytes > 0) {
        int length = bytes < RW_CHUNK - pieces.bytes ? (int) bytes : RW_CHUNK - pieces.bytes;
        if (pieces.count == pieces.room) {
            pieces.room = 2 * pieces.room + 16;
            pieces.lengths = rw_resize(pieces.lengths, pieces.room * sizeof(int));
            pieces.places = rw_resize(pieces.places, pieces.room * sizeof(MPI_Aint));
        }
        MPI_Get_address(start, &pieces.places[pieces.count]);
        pieces.lengths[pieces.count++] = length;
        pieces.bytes += length;
        start += length;
        bytes -= length;
        if (pieces.bytes == RW_CHUNK) {
            move_pieces(sender, receiver);
        }
    }
}

static void rw_flush(void) {
    for (int k = 0; k < posting_count; k++) {
        complete(&postings[k].request, false);
        free(postings[k].buffer);
    }
    posting_count = 0;
}

static void rw_note_region(int region, const void *parameters, int count) {
    (void) parameters;
    (void) count;
    running = region;
    leads = false;
    laps[0] = MPI_Wtime();
}

void rw_region_lap(void) {
    if (timed) {
        MPI_Request request;
        MPI_Ibarrier(MPI_COMM_WORLD, &request);
        complete(&request, false);
        laps[++lap_count] = MPI_Wtime();
    }
}

static void rw_note_instances(int64_t instances) {
    (void) instances;
    if (timed && rw_rank == 0) {
        fprintf(stderr, "ropewalk: %s: scatter %.6f compute %.6f gather %.6f\n", enrolled[running].name,
                laps[1] - laps[0], laps[2] - laps[1], MPI_Wtime() - laps[2]);
    }
    lap_count = 0;
    leads = rw_rank == 0;
}

#include "rw_regions.c"

int rw_region_enrol(const char *name, void (*serve)(void)) {
    enrolled = rw_resize(enrolled, ++enrolled_count * sizeof(rw_enrolled));
    enrolled[enrolled_count - 1] = (rw_enrolled){name, serve};
    return enrolled_count - 1;
}

int rw_region_may_start(void) {
    return leads && getpid() == leader;
}

static void end_mpi(void) {
    if (getpid() == leader) {
        leads = false;
        fflush(NULL);
        rw_region_dismiss();
        MPI_Finalize();
    }
}

/* It runs after the regions have enrolled, and before the program's own constructors. */
__attribute__((constructor(201))) static void start_mpi(void) {
    int provided;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rw_rank);
    MPI_Comm_size(MPI_COMM_WORLD, &rw_ranks);
    timed = getenv("ROPEWALK_TIMES") != NULL;
    MPI_Bcast(&timed, 1, MPI_INT, 0, MPI_COMM_WORLD);
    if (rw_rank == 0) {
        leader = getpid();
        leads = true;
        atexit(end_mpi);
        return;
    }
    for (int region = rw_region_await(); region >= 0; region = rw_region_await()) {
        enrolled[region].serve();
    }
    MPI_Finalize();
    _exit(0);
}
