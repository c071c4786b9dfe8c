/* One transfer of an array's elements. All sends start before any rank waits. */
#include "rw_distribution.h"

#define RECENT 4
#define MOST_RECENT_INDICES 4

struct rw_exchange {
    rw_reason reason;
    rw_array *array;
    /* It has no dimensions if every rank reads the same. */
    rw_template readers;
    int64_t rounds[RW_MOST_AXES];
    /* Twice the peer, plus one when this rank is the reader. */
    int pair;
    bool started;
    rw_runs *outgoing, *incoming;
    /* The latest parts of rows that were added, each as its pair plus one and then its indices, and how many in all. */
    int64_t recent[RECENT][1 + MOST_RECENT_INDICES], added;
};

rw_exchange *rw_begin_exchange(int number, rw_array *array, rw_template readers, rw_list sizes) {
    rw_numbers identity = {0};
    rw_push(&identity, number);
    rw_push_all(&identity, sizes);
    for (int d = 0; d < readers.dimensions; d++) {
        rw_push_all(&identity, RW_LIST(readers.axes[d].low, readers.axes[d].high));
    }
    rw_tally *past = &array->ownership->exchanges;
    int64_t entry = rw_tally_add(past, identity);
    bool needed = rw_ranks > 1 && past->entries[entry].count == 1;
    if (needed) {
        rw_note_exchange(number, array, &readers, sizes);
    }
    rw_exchange *self = rw_new(sizeof *self);
    *self = (rw_exchange){.reason = {RW_PAYLOAD, number}, .array = array, .readers = readers,
                          .pair = needed ? 0 : 2 * rw_ranks,
                          .outgoing = rw_new_runs_by_rank(), .incoming = rw_new_runs_by_rank()};
    return self;
}

rw_exchange *rw_begin_exchange_with_all(int number, rw_array *array, rw_list sizes) {
    return rw_begin_exchange(number, array, (rw_template){.dimensions = 0}, sizes);
}

static int reader(const rw_exchange *self) {
    return self->pair % 2 == 0 ? self->pair / 2 : rw_rank;
}

static int owner(const rw_exchange *self) {
    return self->pair % 2 == 0 ? rw_rank : self->pair / 2;
}

/* Moves to the reader's first block, or to its next; false after its last. */
static bool next_block(rw_exchange *self) {
    for (int d = self->readers.dimensions - 1; d >= 0; d--) {
        if (self->started && ++self->rounds[d] <= rw_last_round(&self->readers, d)) {
            return true;
        }
        self->rounds[d] = rw_first_round(&self->readers, d);
    }
    return !self->started;
}

static bool is_empty(const rw_exchange *self) {
    for (int d = 0; d < self->readers.dimensions; d++) {
        if (rw_exchange_first(self, d) > rw_exchange_last(self, d)) {
            return true;
        }
    }
    return false;
}

bool rw_exchange_next_pair(rw_exchange *self) {
    while (self->pair < 2 * rw_ranks) {
        self->started = self->pair / 2 != rw_rank && next_block(self);
        if (!self->started) {
            self->pair++;
        } else if (!is_empty(self)) {
            return true;
        }
    }
    return false;
}

int64_t rw_exchange_first(const rw_exchange *self, int dimension) {
    return rw_covered_first(&self->readers, dimension, reader(self), self->rounds[dimension]);
}

int64_t rw_exchange_last(const rw_exchange *self, int dimension) {
    return rw_covered_last(&self->readers, dimension, reader(self), self->rounds[dimension]);
}

/* A cyclic owner's elements are picked out as they are added. */
int64_t rw_exchange_from(const rw_exchange *self, int dimension) {
    const rw_template *owners = &self->array->ownership->owners;
    int place = rw_place_of_rank(owners, dimension, owner(self));
    return owners->mapping.cycle_block > 0 ? -RW_FAR : rw_block_first(owners, dimension, place, 0);
}

int64_t rw_exchange_to(const rw_exchange *self, int dimension) {
    const rw_template *owners = &self->array->ownership->owners;
    int place = rw_place_of_rank(owners, dimension, owner(self));
    return owners->mapping.cycle_block > 0 ? RW_FAR : rw_block_last(owners, dimension, place, 0);
}

int64_t rw_exchange_low(const rw_exchange *self, int dimension) {
    return rw_box_of(self->array)->range[dimension].low;
}

int64_t rw_exchange_high(const rw_exchange *self, int dimension) {
    return rw_box_of(self->array)->range[dimension].high;
}

static void add_piece(void *context, const int64_t *path, int piece_owner, int64_t from, int64_t to) {
    rw_exchange *self = context;
    if (piece_owner == owner(self)) {
        int64_t start = rw_number_of(rw_box_of(self->array), path, from);
        rw_runs_add(&(self->pair % 2 == 0 ? self->outgoing : self->incoming)[self->pair / 2], start,
                    start + to - from + 1);
    }
}

/* Under a cyclic mapping each of a reader's many blocks may ask for the same row. */
static bool is_repeat(rw_exchange *self, rw_list indices) {
    if (indices.size > MOST_RECENT_INDICES) {
        return false;
    }
    int64_t key[1 + MOST_RECENT_INDICES] = {self->pair + 1};
    for (int64_t k = 0; k < indices.size; k++) {
        key[1 + k] = indices.at[k];
    }
    for (int k = 0; k < RECENT; k++) {
        if (memcmp(self->recent[k], key, sizeof key) == 0) {
            return true;
        }
    }
    memcpy(self->recent[self->added++ % RECENT], key, sizeof key);
    return false;
}

void rw_exchange_add(rw_exchange *self, rw_list indices) {
    if (is_repeat(self, indices)) {
        return;
    }
    int depth = (int) indices.size - 2;
    rw_array *row = rw_find_row(self->array, indices.at, depth);
    if (row) {
        rw_split(self->array->ownership, indices.at, rw_max_long(indices.at[depth], row->low),
                 rw_min_long(indices.at[depth + 1], rw_end(row)), add_piece, self);
    }
}

void rw_pipeline_need_for(rw_pipeline *pipeline, const rw_exchange *self) {
    for (int peer = 0; peer < rw_ranks; peer++) {
        for (int64_t k = 0; k < self->outgoing[peer].size; k++) {
            const rw_box *box = rw_box_of(self->array);
            int64_t path[box->dimensions];
            rw_locate(box, self->outgoing[peer].at[k].start, path);
            rw_pipeline_want(pipeline, path[0]);
        }
    }
}

/* Leaves of the wanted elements those that have not crossed before, and notes that they now have. */
static void keep_fresh(rw_runs *wanted, rw_runs *past) {
    if (wanted->size > 0) {
        rw_runs_tidy(wanted);
        rw_runs_remove(wanted, past);
        rw_runs_add_all(past, wanted);
        rw_runs_tidy(past);
    }
}

static void send_all(rw_exchange *self, const rw_runs *by_rank) {
    for (int peer = 0; peer < rw_ranks; peer++) {
        if (by_rank[peer].size > 0) {
            rw_send_runs(peer, self->array, rw_box_of(self->array), &by_rank[peer], self->reason);
        }
    }
}

static void end(rw_exchange *self) {
    rw_flush();
    rw_free_runs_by_rank(self->outgoing);
    rw_free_runs_by_rank(self->incoming);
    rw_free(self);
}

void rw_exchange_run(rw_exchange *self) {
    for (int peer = 0; peer < rw_ranks; peer++) {
        keep_fresh(&self->outgoing[peer], &self->array->ownership->sent_to[peer]);
        keep_fresh(&self->incoming[peer], &self->array->ownership->received_from[peer]);
    }
    send_all(self, self->outgoing);
    rw_receive_runs(self->array, self->incoming, self->reason);
    end(self);
}

void rw_exchange_combine(rw_exchange *self, rw_reduction reduction) {
    for (int peer = 0; peer < rw_ranks; peer++) {
        rw_runs_tidy(&self->outgoing[peer]);
        rw_runs_tidy(&self->incoming[peer]);
    }
    send_all(self, self->incoming);
    rw_collect_totals(reduction, self->array, self->outgoing, self->reason);
    /* No rank has gained a valid copy of anything. */
    self->array->ownership->last_entry = -1;
    end(self);
}
