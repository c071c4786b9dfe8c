/* Carries messages between ranks, and the news of a fault.

   A rank that faults sends an alarm to all, and each leaves its step when it next has to wait. The ranks then meet, agree
   on one message, and receive what was still on its way, so that MPI is left in order. */
#include "rw_channel.h"

#include <sched.h>
#include <setjmp.h>
#include <stdarg.h>
#include <time.h>

/* MPI counts in int, so a long message goes in chunks of so many bytes. */
#ifndef RW_CHUNK
#define RW_CHUNK (1 << 26)
#endif
#define SPINS 200
#define PATIENCE_SECONDS 3.0

enum { DATA, ALARM };

typedef struct {
    MPI_Request request;
    /* On a message's last chunk, its buffer. */
    void *buffer;
} posting;

int rw_rank, rw_ranks;

static MPI_Comm world;
static bool impatient;
static rw_bytes postings;
/* For each peer, how many chunks and alarms have been sent to it and received from it. */
static int64_t *sent, *received;
static jmp_buf *step_end;
static bool faulted;
static char failure[8192];

/* Memory that outlives a fault. */
static void *lasting(size_t bytes) {
    void *block = calloc(bytes + 1, 1);
    if (!block) {
        fputs("error: out of memory\n", stderr);
        MPI_Abort(world, 1);
    }
    return block;
}

void rw_open_channel(MPI_Comm communicator, bool may_abort) {
    MPI_Comm_dup(communicator, &world);
    MPI_Comm_set_errhandler(world, MPI_ERRORS_ARE_FATAL);
    MPI_Comm_rank(world, &rw_rank);
    MPI_Comm_size(world, &rw_ranks);
    impatient = may_abort;
    sent = lasting(2 * rw_ranks * sizeof(int64_t));
    received = sent + rw_ranks;
    faulted = false;
    failure[0] = 0;
}

void rw_close_channel(void) {
    rw_free(postings.at);
    postings = (rw_bytes){0};
    free(sent);
    MPI_Comm_free(&world);
}

static bool alarm_from(int peer) {
    int arrived;
    MPI_Iprobe(peer, ALARM, world, &arrived, MPI_STATUS_IGNORE);
    return arrived;
}

static bool is_complete(MPI_Request *request) {
    int complete;
    MPI_Test(request, &complete, MPI_STATUS_IGNORE);
    return complete;
}

/* False if an alarm comes first. It yields, since there may be more ranks than cores. */
static bool completes(MPI_Request *request) {
    for (int64_t tries = 1; !is_complete(request); tries++) {
        if (tries > SPINS) {
            if (alarm_from(MPI_ANY_SOURCE)) {
                return false;
            }
            sched_yield();
        }
    }
    return true;
}

void rw_send(int peer, void *buffer, int64_t bytes, rw_reason reason) {
    int64_t start = rw_nanoseconds(), done = 0;
    do {
        int chunk = (int) rw_min_long(bytes - done, RW_CHUNK);
        rw_append(&postings, &(posting){MPI_REQUEST_NULL, done + chunk == bytes ? buffer : NULL}, sizeof(posting));
        posting *last = (posting *) (postings.at + postings.size) - 1;
        MPI_Isend((char *) buffer + done, chunk, MPI_BYTE, peer, DATA, world, &last->request);
        sent[peer]++;
        done += chunk;
    } while (done < bytes);
    rw_note_message(false, peer, bytes, reason, start);
}

void rw_receive(int peer, void *buffer, int64_t bytes, rw_reason reason) {
    int64_t start = rw_nanoseconds(), done = 0;
    do {
        int chunk = (int) rw_min_long(bytes - done, RW_CHUNK);
        MPI_Request request;
        MPI_Irecv((char *) buffer + done, chunk, MPI_BYTE, peer, DATA, world, &request);
        if (!completes(&request)) {
            MPI_Status status;
            int cancelled;
            MPI_Cancel(&request);
            MPI_Wait(&request, &status);
            MPI_Test_cancelled(&status, &cancelled);
            received[peer] += !cancelled;
            rw_leave_step();
        }
        received[peer]++;
        done += chunk;
    } while (done < bytes);
    rw_note_message(true, peer, bytes, reason, start);
}

void rw_send_sized(int peer, rw_bytes message, rw_reason reason) {
    rw_bytes size = {0}, copy = {0};
    rw_append(&size, &message.size, sizeof message.size);
    rw_append(&copy, message.at, message.size);
    rw_send(peer, size.at, size.size, RW_UNREPORTED);
    rw_send(peer, copy.at, copy.size, reason);
}

rw_bytes rw_receive_sized(int peer, rw_reason reason) {
    int64_t size;
    rw_receive(peer, &size, sizeof size, RW_UNREPORTED);
    rw_bytes message = {size, size, rw_new(size)};
    rw_receive(peer, message.at, size, reason);
    return message;
}

/* False if an alarm comes first, unless the ranks are already stopping. */
static bool flushed(bool stopping) {
    for (int64_t at = 0; at < postings.size; at += sizeof(posting)) {
        posting *next = (posting *) (postings.at + at);
        if (stopping) {
            MPI_Wait(&next->request, MPI_STATUS_IGNORE);
        } else if (!completes(&next->request)) {
            return false;
        }
        rw_free(next->buffer);
        next->buffer = NULL;
    }
    postings.size = 0;
    return true;
}

void rw_flush(void) {
    if (!flushed(false)) {
        rw_leave_step();
    }
    rw_note_flush();
}

void rw_leave_step(void) {
    longjmp(*step_end, 1);
}

void rw_fault(const char *position, const char *format, ...) {
    int length = snprintf(failure, sizeof failure, "%.4096s%serror: ", position ? position : "", position ? ": " : "");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure + length, sizeof failure - length, format, arguments);
    va_end(arguments);
    faulted = true;
    rw_leave_step();
}

const char *rw_failure(void) {
    return failure;
}

static void raise_alarm(void) {
    for (int peer = 0; peer < rw_ranks; peer++) {
        if (peer != rw_rank) {
            MPI_Request request;
            MPI_Isend(failure, 0, MPI_BYTE, peer, ALARM, world, &request);
            MPI_Request_free(&request);
            sent[peer]++;
        }
    }
}

static bool is_first_to_blame(void) {
    for (int peer = 0; peer < rw_rank; peer++) {
        if (alarm_from(peer)) {
            return false;
        }
    }
    return true;
}

/* Waits for all ranks, and returns the lowest that has faulted, or else their number. */
static int meet(void) {
    int own = faulted ? rw_rank : rw_ranks, lowest;
    double start = MPI_Wtime();
    MPI_Request request;
    MPI_Iallreduce(&own, &lowest, 1, MPI_INT, MPI_MIN, world, &request);
    while (!is_complete(&request)) {
        double waited = MPI_Wtime() - start;
        if (faulted && impatient && waited > PATIENCE_SECONDS && is_first_to_blame()) {
            fprintf(stderr, "%s\n", failure);
            /* A launcher may drop output that it has not yet forwarded. */
            nanosleep(&(struct timespec){0, 200000000}, NULL);
            MPI_Abort(world, 1);
        }
        if (waited > 0.01) {
            nanosleep(&(struct timespec){0, 50000}, NULL);
        } else {
            sched_yield();
        }
    }
    return lowest;
}

static void drain(void) {
    int64_t *due = lasting(rw_ranks * sizeof(int64_t));
    MPI_Alltoall(sent, 1, MPI_INT64_T, due, 1, MPI_INT64_T, world);
    for (int peer = 0; peer < rw_ranks; peer++) {
        for (; received[peer] < due[peer]; received[peer]++) {
            MPI_Status status;
            int bytes;
            MPI_Probe(peer, MPI_ANY_TAG, world, &status);
            MPI_Get_count(&status, MPI_BYTE, &bytes);
            void *unwanted = lasting(bytes);
            MPI_Recv(unwanted, bytes, MPI_BYTE, peer, status.MPI_TAG, world, MPI_STATUS_IGNORE);
            free(unwanted);
        }
    }
    free(due);
    flushed(true);
}

bool rw_attempt(void (*step)(void *), void *context) {
    jmp_buf end;
    step_end = &end;
    if (setjmp(end) == 0) {
        step(context);
    }
    step_end = NULL;
    if (faulted) {
        raise_alarm();
    }
    int culprit = meet();
    if (culprit < rw_ranks) {
        MPI_Bcast(failure, sizeof failure, MPI_CHAR, culprit, world);
        drain();
    }
    return culprit == rw_ranks;
}
