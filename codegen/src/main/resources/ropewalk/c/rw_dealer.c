/* Takes whole arrays apart and puts them together: inputs from rank 0, results to it, and bounds to everyone. */
#include "rw_distribution.h"

typedef struct {
    rw_array *array;
    const rw_source *source;
    int64_t first, last;
} fetching;

static void span_own(void *context, const int64_t *path, int owner, int64_t from, int64_t to) {
    fetching *job = context;
    (void) path;
    if (owner == rw_rank) {
        job->first = rw_min_long(job->first, from);
        job->last = to;
    }
}

/* A row is read in one go, from the first of this rank's elements to the last. */
static void fetch_row(void *context, const int64_t *path, rw_array *row) {
    fetching *job = context;
    job->first = job->array->ownership ? rw_end(row) + 1 : row->low;
    job->last = rw_end(row);
    if (job->array->ownership) {
        rw_split(job->array->ownership, path, row->low, rw_end(row), span_own, job);
    }
    if (job->first <= job->last) {
        row = rw_own_row(job->array, path, job->source->dimensions - 1);
        rw_widen(row, job->first, job->last);
        job->source->read(job->source, path, job->first, job->last, rw_address(row, job->first));
    }
}

void rw_fetch(rw_array *array, const rw_source *source) {
    array->source = NULL;
    if (source->prepare) {
        source->prepare(source, array);
    }
    if (source->read) {
        rw_each_row(array, source->dimensions - 1, fetch_row, &(fetching){array, source, 0, 0});
    }
}

static rw_value from_rank_zero(rw_value input, bool with_elements) {
    bool is_payload = with_elements && input.kind == RW_COUNTED;
    rw_bytes message = {0};
    if (rw_rank == 0 && rw_ranks > 1) {
        rw_pack(&message, input, with_elements);
    }
    rw_broadcast(&message, (rw_reason){is_payload ? RW_PAYLOAD : RW_CONTROL, RW_FOR_INPUT});
    if (is_payload) {
        rw_note_broadcast(message.size);
    }
    if (rw_rank != 0) {
        input = rw_unpack(&(const char *){message.at}, with_elements);
    } else if (input.kind == RW_COUNTED) {
        rw_retain(input.as.counted);
    }
    rw_free(message.at);
    return input;
}

rw_value rw_share(rw_value input) {
    rw_array *array = input.kind == RW_COUNTED && ((rw_counted *) input.as.counted)->is_array ? rw_as_array(input) : NULL;
    if (!array || !array->source) {
        return from_rank_zero(input, true);
    }
    rw_fetch(array, array->source);
    rw_retain(array);
    return input;
}

rw_array *rw_share_shape(rw_array *input) {
    if (!input->source) {
        return rw_as_array(from_rank_zero(rw_of_array(input), false));
    }
    rw_retain(input);
    return input;
}

typedef struct {
    const rw_box *box;
    rw_runs *by_rank;
} sorting;

static void sort_piece(void *context, const int64_t *path, int owner, int64_t from, int64_t to) {
    const sorting *job = context;
    if (rw_rank == 0 || owner == rw_rank) {
        int64_t start = rw_number_of(job->box, path, from);
        rw_runs_add(&job->by_rank[rw_rank == 0 ? owner : 0], start, start + to - from + 1);
    }
}

/* On rank 0, each rank's elements. On another, its own, filed under rank 0. */
static rw_runs *dealt(rw_array *array) {
    sorting job = {rw_box_of(array), rw_new_runs_by_rank()};
    rw_each_piece(array, sort_piece, &job);
    for (int rank = 0; rank < rw_ranks; rank++) {
        rw_runs_tidy(&job.by_rank[rank]);
    }
    return job.by_rank;
}

rw_array *rw_scatter(rw_array *input, rw_template owners, const char *matrix, rw_list offset) {
    const rw_reason reason = {RW_SCATTER, RW_FOR_INPUT};
    rw_array *part = rw_ranks == 1 || input->source ? rw_shallow_copy(input) : rw_hollow_copy(input);
    rw_lay_out(part, owners, matrix, offset);
    if (input->source) {
        rw_fetch(part, input->source);
    } else if (rw_ranks > 1) {
        rw_runs *runs = dealt(part);
        if (rw_rank == 0) {
            rw_copy_runs(input, part, &runs[0]);
            for (int peer = 1; peer < rw_ranks; peer++) {
                rw_send_runs(peer, input, rw_box_of(part), &runs[peer], reason);
                rw_flush();
            }
        } else {
            rw_receive_runs(part, runs, reason);
        }
        rw_free_runs_by_rank(runs);
    }
    return part;
}

void rw_gather(rw_array *result) {
    result->ownership->is_result = true;
}

bool rw_is_in_pieces(const rw_array *result) {
    return result->ownership && result->ownership->is_result;
}

void rw_assemble(rw_array *result) {
    const rw_reason reason = {RW_GATHER, RW_FOR_GATHER};
    if (!rw_is_in_pieces(result) || rw_ranks == 1) {
        return;
    }
    rw_runs *runs = dealt(result);
    if (rw_rank == 0) {
        runs[0].size = 0;
        rw_receive_runs(result, runs, reason);
    } else {
        rw_send_runs(0, result, rw_box_of(result), &runs[0], reason);
        rw_flush();
    }
    rw_free_runs_by_rank(runs);
    result->ownership->is_result = false;
}

typedef struct {
    rw_array *array;
    int depth;
    rw_bytes own;
    /* How far each rank's message has been read. */
    const char **cursors;
} bounding;

static void pack_bounds(void *context, const int64_t *path, rw_array *placed) {
    bounding *job = context;
    if (rw_owner_of(job->array->ownership, path, job->depth) == rw_rank) {
        rw_pack(&job->own, rw_of_array(placed), false);
    }
}

static void unpack_bounds(void *context, const int64_t *path, rw_array *missing) {
    const bounding *job = context;
    int owner = rw_owner_of(job->array->ownership, path, job->depth);
    (void) missing;
    if (owner != rw_rank) {
        rw_array *part = rw_as_array(rw_unpack(&job->cursors[owner], false));
        rw_place(job->array, part, (rw_list){job->depth, path});
        rw_release(part);
    }
}

void rw_share_bounds(rw_array *array, int depth) {
    char **theirs = rw_new_zeroed(rw_ranks * sizeof(char *));
    bounding job = {array, depth, {0}, rw_new(rw_ranks * sizeof(char *))};
    rw_each_row(array, depth, pack_bounds, &job);
    for (int step = 1; step < rw_ranks; step++) {
        rw_send_sized((rw_rank + step) % rw_ranks, job.own, RW_UNREPORTED);
    }
    for (int step = 1; step < rw_ranks; step++) {
        int peer = (rw_rank + rw_ranks - step) % rw_ranks;
        job.cursors[peer] = theirs[peer] = rw_receive_sized(peer, RW_UNREPORTED).at;
    }
    rw_flush();
    rw_each_row(array, depth, unpack_bounds, &job);
    for (int peer = 0; peer < rw_ranks; peer++) {
        rw_free(theirs[peer]);
    }
    rw_free(theirs);
    rw_free(job.cursors);
    rw_free(job.own.at);
}
