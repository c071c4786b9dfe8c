/* Sets of numbered elements, as runs of consecutive numbers. */
#include "rw_distribution.h"

void rw_runs_add(rw_runs *runs, int64_t start, int64_t end) {
    if (runs->size == runs->capacity) {
        runs->capacity = 2 * runs->capacity + 4;
        runs->at = rw_resize(runs->at, runs->capacity * sizeof(struct rw_run));
    }
    runs->at[runs->size++] = (struct rw_run){start, end};
}

void rw_runs_add_all(rw_runs *runs, const rw_runs *more) {
    for (int64_t k = 0; k < more->size; k++) {
        rw_runs_add(runs, more->at[k].start, more->at[k].end);
    }
}

static int by_start(const void *first, const void *second) {
    int64_t a = ((const struct rw_run *) first)->start, b = ((const struct rw_run *) second)->start;
    return (a > b) - (a < b);
}

void rw_runs_tidy(rw_runs *runs) {
    for (int64_t k = 1; k < runs->size; k++) {
        if (runs->at[k].start < runs->at[k - 1].start) {
            qsort(runs->at, runs->size, sizeof(struct rw_run), by_start);
            break;
        }
    }
    int64_t merged = 0;
    for (int64_t k = 0; k < runs->size; k++) {
        if (merged == 0 || runs->at[k].start > runs->at[merged - 1].end) {
            runs->at[merged++] = runs->at[k];
        } else {
            runs->at[merged - 1].end = rw_max_long(runs->at[merged - 1].end, runs->at[k].end);
        }
    }
    runs->size = merged;
}

void rw_runs_remove(rw_runs *runs, const rw_runs *other) {
    rw_runs rest = {0};
    for (int64_t k = 0, next = 0; k < runs->size; k++) {
        int64_t start = runs->at[k].start, end = runs->at[k].end;
        while (next < other->size && other->at[next].end <= start) {
            next++;
        }
        for (int64_t cut = next; cut < other->size && other->at[cut].start < end; cut++) {
            if (other->at[cut].start > start) {
                rw_runs_add(&rest, start, other->at[cut].start);
            }
            start = other->at[cut].end;
        }
        if (start < end) {
            rw_runs_add(&rest, start, end);
        }
    }
    rw_free(runs->at);
    *runs = rest;
}

int64_t rw_runs_elements(const rw_runs *runs) {
    int64_t elements = 0;
    for (int64_t k = 0; k < runs->size; k++) {
        elements += runs->at[k].end - runs->at[k].start;
    }
    return elements;
}

rw_runs *rw_new_runs_by_rank(void) {
    return rw_new_zeroed(rw_ranks * sizeof(rw_runs));
}

void rw_free_runs_by_rank(rw_runs *by_rank) {
    for (int rank = 0; rank < rw_ranks; rank++) {
        rw_free(by_rank[rank].at);
    }
    rw_free(by_rank);
}
