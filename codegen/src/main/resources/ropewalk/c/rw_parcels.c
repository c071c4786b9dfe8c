/* Moves runs of an array's elements between ranks. */
#include "rw_distribution.h"

/* A run, where it lies in its row. */
typedef struct {
    char *start;
    int64_t bytes;
    rw_kind kind;
} stretch;

static stretch stretch_of(rw_array *array, const rw_box *box, struct rw_run run) {
    int64_t path[box->dimensions];
    int64_t first = rw_locate(box, run.start, path);
    rw_array *row = rw_find_row(array, path, box->dimensions - 1);
    return (stretch){rw_address(row, first), (run.end - run.start) * rw_width(row->kind), row->kind};
}

static int64_t bytes_of(rw_array *array, const rw_box *box, const rw_runs *runs) {
    return rw_runs_elements(runs) * rw_width(stretch_of(array, box, runs->at[0]).kind);
}

void rw_send_runs(int peer, rw_array *array, const rw_box *box, const rw_runs *runs, rw_reason reason) {
    if (runs->size == 0) {
        return;
    }
    char *message = rw_new(bytes_of(array, box, runs)), *end = message;
    for (int64_t k = 0; k < runs->size; k++) {
        stretch part = stretch_of(array, box, runs->at[k]);
        memcpy(end, part.start, part.bytes);
        end += part.bytes;
    }
    rw_send(peer, message, end - message, reason);
}

static void make_room(rw_array *array, const rw_runs *tidy) {
    const rw_box *box = rw_box_of(array);
    int depth = box->dimensions - 1;
    int64_t path[box->dimensions];
    for (int64_t k = 0; k < tidy->size; k++) {
        int64_t start = tidy->at[k].start, first = rw_locate(box, start, path);
        while (k + 1 < tidy->size && tidy->at[k + 1].start - start <= box->range[depth].high - first) {
            k++;
        }
        int64_t last = first + tidy->at[k].end - 1 - start;
        if (!rw_covers(rw_find_row(array, path, depth), first, last)) {
            rw_widen(rw_own_row(array, path, depth), first, last);
        }
    }
}

/* Puts what a peer sends in place or, given a reduction, combines it with what is there. */
static void take_in(int peer, rw_array *array, const rw_runs *runs, const rw_reduction *reduction, rw_reason reason) {
    if (runs->size == 0) {
        return;
    }
    const rw_box *box = rw_box_of(array);
    int64_t bytes = bytes_of(array, box, runs);
    char *message = rw_new(bytes), *next = message;
    rw_receive(peer, message, bytes, reason);
    for (int64_t k = 0; k < runs->size; k++) {
        stretch part = stretch_of(array, box, runs->at[k]);
        for (int64_t at = 0; reduction && at < part.bytes; at += rw_width(part.kind)) {
            rw_reduce_into(*reduction, part.kind, part.start + at, rw_number_at(part.kind, next + at));
        }
        if (!reduction) {
            memcpy(part.start, next, part.bytes);
        }
        next += part.bytes;
    }
    rw_free(message);
}

/* Room is made first, so that no row moves more than once. */
void rw_receive_runs(rw_array *array, const rw_runs *by_rank, rw_reason reason) {
    rw_runs all = {0};
    for (int peer = 0; peer < rw_ranks; peer++) {
        rw_runs_add_all(&all, &by_rank[peer]);
    }
    rw_runs_tidy(&all);
    if (all.size > 0) {
        make_room(array, &all);
    }
    rw_free(all.at);
    for (int peer = 0; peer < rw_ranks; peer++) {
        take_in(peer, array, &by_rank[peer], NULL, reason);
    }
}

void rw_copy_runs(rw_array *from, rw_array *to, const rw_runs *runs) {
    make_room(to, runs);
    for (int64_t k = 0; k < runs->size; k++) {
        stretch source = stretch_of(from, rw_box_of(to), runs->at[k]);
        memcpy(stretch_of(to, rw_box_of(to), runs->at[k]).start, source.start, source.bytes);
    }
}

/* A row of totals, filled with the identity when it is first asked for. */
static rw_array *started(rw_reduction reduction, rw_array *array, const int64_t *path) {
    rw_array *row = rw_own_row(array, path, array->ownership->dimensions - 1);
    if (row->capacity == 0) {
        rw_widen(row, row->low, rw_end(row));
        for (int64_t index = row->low; index <= rw_end(row); index++) {
            rw_put_number(row->kind, rw_address(row, index), rw_identity(reduction, row->kind));
        }
    }
    return row;
}

void rw_accumulate(rw_reduction reduction, rw_array *array, double term, rw_list element) {
    rw_array *row = started(reduction, array, element.at);
    rw_reduce_into(reduction, row->kind, rw_address(row, element.at[element.size - 1]), term);
}

typedef struct {
    rw_reduction reduction;
    rw_array *array;
} totals;

static void start_own(void *context, const int64_t *path, int owner, int64_t from, int64_t to) {
    const totals *job = context;
    if (owner == rw_rank && from <= to) {
        started(job->reduction, job->array, path);
    }
}

void rw_collect_totals(rw_reduction reduction, rw_array *array, const rw_runs *by_rank, rw_reason reason) {
    /* An element with no terms at all is the identity. */
    rw_each_piece(array, start_own, &(totals){reduction, array});
    for (int peer = 0; peer < rw_ranks; peer++) {
        take_in(peer, array, &by_rank[peer], &reduction, reason);
    }
}
