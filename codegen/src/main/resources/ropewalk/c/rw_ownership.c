/* Who owns each element of a distributed array. */
#include "rw_distribution.h"

/* A row of the matrix may end in a divisor, as in "1 0; 0 1 / 2". */
void rw_lay_out(rw_array *array, rw_template owners, const char *matrix, rw_list offset) {
    rw_ownership *self = rw_new_zeroed(sizeof *self);
    rw_numbers entries = {0};
    for (int d = 0; d < owners.dimensions; d++) {
        char *end;
        for (int64_t entry; entry = strtoll(matrix, &end, 10), end != matrix; matrix = end) {
            rw_push(&entries, entry);
        }
        self->divisor[d] = strncmp(matrix, " /", 2) == 0 ? strtoll(matrix + 2, &end, 10) : 1;
        self->offset[d] = offset.size == 0 ? 0 : offset.at[d];
        matrix = end + (*end == ';');
    }
    self->owners = owners;
    self->dimensions = (int) entries.size / owners.dimensions;
    self->matrix = entries.at;
    self->sent_to = rw_new_runs_by_rank();
    self->received_from = rw_new_runs_by_rank();
    self->last_entry = -1;
    rw_free_ownership(array->ownership);
    array->ownership = self;
}

rw_array *rw_hand_over(rw_array *array, rw_template owners, const char *matrix, rw_list offset) {
    rw_array *moved = rw_shallow_copy(array);
    rw_lay_out(moved, owners, matrix, offset);
    return moved;
}

void rw_free_ownership(rw_ownership *self) {
    if (self) {
        rw_free(self->matrix);
        rw_free(self->box);
        rw_free_runs_by_rank(self->sent_to);
        rw_free_runs_by_rank(self->received_from);
        rw_tally_free(&self->exchanges);
        rw_free(self);
    }
}

const rw_box *rw_box_of(rw_array *array) {
    if (!array->ownership->box) {
        array->ownership->box = rw_box_around(array, array->ownership->dimensions);
    }
    return array->ownership->box;
}

/* How far a step along a row moves on an axis. */
static int64_t slope_on(const rw_ownership *self, int axis) {
    return self->matrix[(axis + 1) * self->dimensions - 1];
}

bool rw_interleaves_rows(const rw_ownership *self) {
    bool along_rows = false;
    for (int d = 0; d < self->owners.dimensions; d++) {
        along_rows |= slope_on(self, d) != 0;
    }
    return along_rows && self->owners.mapping.cycle_block > 0;
}

static int64_t numerator(const rw_ownership *self, int axis, const int64_t *path, int depth) {
    int64_t sum = self->offset[axis];
    for (int k = 0; k < depth; k++) {
        sum += self->matrix[axis * self->dimensions + k] * path[k];
    }
    return sum;
}

int rw_owner_of(const rw_ownership *self, const int64_t *path, int depth) {
    int owner = 0;
    for (int d = 0; d < self->owners.dimensions; d++) {
        int64_t processor = rw_floor_divide_long(numerator(self, d, path, depth), self->divisor[d]);
        owner += rw_place_of(&self->owners, d, processor) * self->owners.axes[d].stride;
    }
    return owner;
}

void rw_split(const rw_ownership *self, const int64_t *path, int64_t from, int64_t to, rw_piece_visitor *visit,
              void *context) {
    const rw_template *owners = &self->owners;
    for (int64_t start = from, end; start <= to; start = end + 1) {
        int owner = 0;
        end = to;
        for (int d = 0; d < owners->dimensions; d++) {
            int64_t base = numerator(self, d, path, self->dimensions - 1), slope = slope_on(self, d);
            int64_t processor = rw_floor_divide_long(base + slope * start, self->divisor[d]);
            int64_t round = rw_round_of(owners, d, processor);
            int place = rw_place_of(owners, d, processor);
            owner += place * owners->axes[d].stride;
            if (slope > 0) {
                int64_t limit = (rw_block_last(owners, d, place, round) + 1) * self->divisor[d] - 1;
                end = rw_min_long(end, rw_floor_divide_long(limit - base, slope));
            } else if (slope < 0) {
                int64_t limit = rw_block_first(owners, d, place, round) * self->divisor[d];
                end = rw_min_long(end, rw_floor_divide_long(base - limit, -slope));
            }
        }
        end = rw_max_long(start, end);
        visit(context, path, owner, start, end);
    }
}

typedef struct {
    const rw_ownership *ownership;
    rw_piece_visitor *visit;
    void *context;
} splitting;

static void split_row(void *context, const int64_t *path, rw_array *row) {
    const splitting *job = context;
    rw_split(job->ownership, path, row->low, rw_end(row), job->visit, job->context);
}

void rw_each_piece(rw_array *array, rw_piece_visitor *visit, void *context) {
    rw_each_row(array, array->ownership->dimensions - 1, split_row, &(splitting){array->ownership, visit, context});
}
