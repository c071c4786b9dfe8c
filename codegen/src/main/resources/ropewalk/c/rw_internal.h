/* What the files of the support library share: memory, messages and statistics. Each includes this first.
   A process is one rank and runs one program at a time, so the state of the run is static. */
#ifndef RW_INTERNAL_H
#define RW_INTERNAL_H

#define _XOPEN_SOURCE 700
#define _FILE_OFFSET_BITS 64

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "ropewalk.h"

/* rw_memory.c. A fault frees whatever is still allocated. */

void *rw_new(int64_t bytes);
void *rw_new_zeroed(int64_t bytes);
void *rw_resize(void *block, int64_t bytes);
void rw_free(void *block);
/* A block of fewer than 256 bytes, which is freed with its size. */
void *rw_new_small(int64_t bytes);
void rw_free_small(void *block, int64_t bytes);
/* The buffer of an array. Scalars in it have arbitrary values; pointers are null. */
void *rw_new_buffer(rw_kind kind, int64_t length);
void rw_free_buffer(void *buffer, rw_kind kind, int64_t length);
int64_t rw_peak_bytes(void);
/* Ends a run. After one that finished nothing should be left, and what is, is left for a leak checker to find. */
void rw_end_memory(bool finished);

static inline int64_t rw_width(rw_kind kind) {
    static const int64_t widths[] = {sizeof(bool), 1, sizeof(int32_t), sizeof(float), sizeof(double), sizeof(void *)};
    return widths[kind];
}

/* rw_containers.c. All start as zeros. */

typedef struct {
    int64_t size, capacity;
    char *at;
} rw_bytes;

void rw_append(rw_bytes *bytes, const void *more, int64_t size);
/* Appends text. A zero follows it, and is not counted. */
RW_FORMAT(2) void rw_print(rw_bytes *bytes, const char *format, ...);

typedef struct {
    int64_t size, capacity;
    int64_t *at;
} rw_numbers;

void rw_push(rw_numbers *numbers, int64_t number);
void rw_push_all(rw_numbers *numbers, rw_list more);

/* Counts how often it has seen each list of numbers. Its entries are in the order of their first sight. */
typedef struct {
    struct rw_entry {
        rw_numbers key;
        int64_t count;
    } *entries;
    int64_t size, slot_count;
    int64_t *slots;
} rw_tally;

/* Takes over the key, and returns the index of its entry. */
int64_t rw_tally_add(rw_tally *tally, rw_numbers key);
void rw_tally_free(rw_tally *tally);

/* rw_values.c */

/* A row has fewer elements than this, so that a subscript plus a small constant is still an integer. */
#define RW_LONGEST (INT32_MAX - 1024)

/* An array whose buffer starts at its lower bound. */
rw_array *rw_new_array(rw_kind kind, int32_t low, int64_t size, int64_t capacity);
rw_compound *rw_new_compound(int32_t tag, int32_t size);
void rw_release_value(rw_value value);

static inline int64_t rw_end(const rw_array *array) {
    return array->low + array->size - 1;
}

static inline char *rw_address(const rw_array *array, int64_t index) {
    return (char *) array->data + (index - array->origin) * rw_width(array->kind);
}

static inline rw_value rw_load(rw_kind kind, const void *address) {
    rw_value value = {kind, {0}};
    memcpy(&value.as, address, rw_width(kind));
    return value;
}

/* rw_channel.c */

extern int rw_rank, rw_ranks;

/* What a message is counted as. Scalar inputs, bounds and statistics are control, and are not reported. */
typedef enum { RW_PAYLOAD, RW_SCATTER, RW_GATHER, RW_CONTROL } rw_purpose;

typedef struct {
    rw_purpose purpose;
    /* For the trace: an exchange's number, or one of the following. */
    int cause;
} rw_reason;

enum { RW_FOR_REDUCTION = -1, RW_FOR_INPUT = -2, RW_FOR_GATHER = -3 };

#define RW_UNREPORTED ((rw_reason){RW_CONTROL, 0})

/* Starts a message, and takes over its buffer. Messages from one rank to another arrive in order. */
void rw_send(int peer, void *buffer, int64_t bytes, rw_reason reason);
void rw_receive(int peer, void *buffer, int64_t bytes, rw_reason reason);
/* The same for bytes whose number the receiver does not know. These are copied. */
void rw_send_sized(int peer, rw_bytes message, rw_reason reason);
rw_bytes rw_receive_sized(int peer, rw_reason reason);
/* Waits until the messages have left. An operation does so last, after its receives, so there is no deadlock. */
void rw_flush(void);

/* Every rank does a step, and waits for the others. If any of them faults, all return false. */
bool rw_attempt(void (*step)(void *), void *context);
/* Ends this rank's step at once and without a fault. */
RW_NO_RETURN void rw_leave_step(void);
/* The message of the lowest rank that faulted. */
const char *rw_failure(void);

/* rw_collectives.c */

double rw_identity(rw_reduction reduction, rw_kind kind);
/* Combines a term into the scalar at an address. A double holds every kind exactly, with false as 0 and true as 1. */
void rw_reduce_into(rw_reduction reduction, rw_kind kind, void *total, double term);
double rw_number_at(rw_kind kind, const void *address);
void rw_put_number(rw_kind kind, void *address, double number);
/* Replaces the message by rank 0's. */
void rw_broadcast(rw_bytes *message, rw_reason reason);

/* rw_stack.c */

/* Says how much stack the calling thread may use from here on. */
void rw_limit_stack(int64_t bytes);

/* rw_journal.c */

/* Starts the clock. The journal is kept only when it is wanted. */
void rw_start_journal(bool wanted, bool traced);
int64_t rw_nanoseconds(void);
void rw_note_message(bool received, int peer, int64_t bytes, rw_reason reason, int64_t start);
/* The last message has only now left. */
void rw_note_flush(void);
void rw_note_broadcast(int64_t bytes);
/* A loop region starts, with so many parameters of 64 bits; it has run so many instances here. */
void rw_note_region(int region, const void *parameters, int count);
void rw_note_instances(int64_t instances);
void rw_note_exchange(int number, rw_array *array, const rw_template *readers, rw_list sizes);
/* On rank 0, the record of the run. */
rw_bytes rw_finish_journal(bool ran);

#endif
