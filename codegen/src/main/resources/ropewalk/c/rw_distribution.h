/* The insides of distributed arrays. Every rank has the whole tree of rows with their bounds, but of each innermost row
   only a window. Rows of which a rank holds nothing may all be one shared row, copied when it is first written. */
#ifndef RW_DISTRIBUTION_H
#define RW_DISTRIBUTION_H

#include "rw_internal.h"

/* rw_template.c */

/* Beyond every virtual processor, yet safe to do arithmetic on. */
#define RW_FAR (INT64_C(1) << 40)

/* Under a block mapping, a virtual processor outside the range goes with the nearest one inside. */
int rw_place_of(const rw_template *self, int dimension, int64_t processor);
int rw_place_of_rank(const rw_template *self, int dimension, int rank);
int64_t rw_round_of(const rw_template *self, int dimension, int64_t processor);
/* The block of a place. */
int64_t rw_block_first(const rw_template *self, int dimension, int place, int64_t round);
int64_t rw_block_last(const rw_template *self, int dimension, int place, int64_t round);
/* The part of a rank's block that the nest covers. */
int64_t rw_covered_first(const rw_template *self, int dimension, int rank, int64_t round);
int64_t rw_covered_last(const rw_template *self, int dimension, int rank, int64_t round);

/* rw_rows.c */

typedef void rw_row_visitor(void *context, const int64_t *path, rw_array *row);

static inline rw_array *rw_child(const rw_array *array, int64_t index) {
    return ((void **) array->data)[index - array->origin];
}

/* The row at a path of indices, or null if one of them is outside its bounds. */
rw_array *rw_find_row(rw_array *array, const int64_t *path, int depth);
/* The same row, made this array's alone so that it can be changed. */
rw_array *rw_own_row(rw_array *array, const int64_t *path, int depth);
/* Visits in order what lies so many subscripts down. */
void rw_each_row(rw_array *array, int depth, rw_row_visitor *visit, void *context);
/* A row with these bounds and, if it is one of scalars, no storage. */
rw_array *rw_bare(rw_kind kind, int32_t low, int64_t size);
/* An array with the same bounds throughout, and no elements. */
rw_array *rw_hollow_copy(const rw_array *array);
/* An array with the same contents, sharing any rows. */
rw_array *rw_shallow_copy(const rw_array *array);
/* Widens the window of a row that has one owner, so that it has room for the elements from..to. */
void rw_widen(rw_array *row, int64_t from, int64_t to);

/* rw_box.c. The least box around the elements of an array numbers them in order, with a gap after each row. */

typedef struct {
    int dimensions;
    /* Whether some elements of the box may be missing from the array. */
    bool is_ragged;
    /* A dimension with no elements is 1..0. */
    struct rw_range {
        int64_t low, high;
    } range[];
} rw_box;

rw_box *rw_box_around(const rw_array *array, int dimensions);
int64_t rw_number_of(const rw_box *box, const int64_t *path, int64_t last);
/* Puts the row of a numbered element in the path, and returns the element's last index. */
int64_t rw_locate(const rw_box *box, int64_t number, int64_t *path);
/* Puts the bounds of an array in a list of lows and highs, and tells whether all its rows have them. */
bool rw_rectangle(rw_array *array, int dimensions, int64_t *bounds);

/* rw_runs.c. A set of numbered elements. Once it is tidy, its runs are in order and none touches the next. */

typedef struct {
    int64_t size, capacity;
    /* The end is not included. */
    struct rw_run {
        int64_t start, end;
    } *at;
} rw_runs;

void rw_runs_add(rw_runs *runs, int64_t start, int64_t end);
void rw_runs_add_all(rw_runs *runs, const rw_runs *more);
void rw_runs_tidy(rw_runs *runs);
void rw_runs_remove(rw_runs *tidy, const rw_runs *other_tidy);
int64_t rw_runs_elements(const rw_runs *runs);
/* An empty set for each rank. */
rw_runs *rw_new_runs_by_rank(void);
void rw_free_runs_by_rank(rw_runs *by_rank);

/* rw_ownership.c. Element a is on virtual processor (D·a + offset) / divisor. Elements never change, so a copy that
   has been sent stays valid for as long as the array lives. */

typedef struct rw_ownership {
    rw_template owners;
    int dimensions;
    int64_t *matrix;
    int64_t offset[RW_MOST_AXES], divisor[RW_MOST_AXES];
    rw_box *box;
    rw_runs *sent_to, *received_from;
    /* The exchanges that the array has been through, and the journal's entry for the last, or -1. */
    rw_tally exchanges;
    int64_t last_entry;
    /* Whether the array is a result, and still in pieces. */
    bool is_result;
} rw_ownership;

/* Takes consecutive elements of a row that have one owner. */
typedef void rw_piece_visitor(void *context, const int64_t *path, int owner, int64_t from, int64_t to);

void rw_free_ownership(rw_ownership *ownership);
const rw_box *rw_box_of(rw_array *array);
/* Whether a rank's elements are strewn all along a row. */
bool rw_interleaves_rows(const rw_ownership *ownership);
/* The owner of all the elements whose indices start with these, when D does not look at the others. */
int rw_owner_of(const rw_ownership *ownership, const int64_t *path, int depth);
/* Splits the elements from..to of a row where their owner changes. */
void rw_split(const rw_ownership *ownership, const int64_t *path, int64_t from, int64_t to, rw_piece_visitor *visit,
              void *context);
/* Splits every row. */
void rw_each_piece(rw_array *array, rw_piece_visitor *visit, void *context);

/* rw_parcels.c. All the runs for one peer go in one message. */

void rw_send_runs(int peer, rw_array *array, const rw_box *box, const rw_runs *runs, rw_reason reason);
void rw_receive_runs(rw_array *array, const rw_runs *by_rank, rw_reason reason);
/* Copies within this rank, between arrays with the same bounds. */
void rw_copy_runs(rw_array *from, rw_array *to, const rw_runs *runs);
/* Adds the partial totals of the peers, in the order of their ranks, to those that this rank owns. */
void rw_collect_totals(rw_reduction reduction, rw_array *array, const rw_runs *by_rank, rw_reason reason);

/* rw_pipeline.c */

/* Asks for a row of all stages so far, which no later stage reads beyond its reach. */
void rw_pipeline_want(rw_pipeline *pipeline, int64_t row);

/* rw_wire.c. Values as bytes, either whole or as the bounds alone of an array's rows. */

void rw_pack(rw_bytes *message, rw_value value, bool with_elements);
rw_value rw_unpack(const char **cursor, bool with_elements);

/* rw_dealer.c */

/* Where each rank finds an input for itself: in a file, or in the caller's block. */
typedef struct rw_source {
    int dimensions;
    /* Called, if it is set, when the owners are known and before anything is read. */
    void (*prepare)(const struct rw_source *self, rw_array *array);
    void (*read)(const struct rw_source *self, const int64_t *path, int64_t from, int64_t to, void *elements);
} rw_source;

/* Reads from its source this rank's elements of an array: all of them, unless it is distributed. */
void rw_fetch(rw_array *array, const rw_source *source);
/* Whether a result is distributed. Otherwise each rank that ran has all of it. */
bool rw_is_in_pieces(const rw_array *result);
/* Makes a result whole on rank 0. */
void rw_assemble(rw_array *result);

#endif
