/* Puts off the nests of a loop, and says which row of which to compute next. A row's level is the number of stages that
   it has been through. It may enter a stage once the rows within the reach have finished all earlier ones. */
#include "rw_distribution.h"

#define FEWEST_STAGES 8
#define MOST_STAGES 32
/* Stages are added until the rows that are in use at once take this much of the cache. */
#define CACHE_BYTES (512 * 1024)
/* The level of another rank's row, for which nothing waits. */
#define FOREIGN INT8_MAX

/* An array of which the pipeline is an owner. Once it is the only one, rows that no stage will read can go. */
typedef struct {
    rw_array *array;
    /* Takes the place of a row that goes; null if none may. */
    rw_array *hollow;
    int first_stage, last_stage;
} holding;

typedef struct {
    double number;
    /* Or -1, for a number. */
    int holding;
} operand;

/* Its operands, and the rows that were needed for it, end where the next stage's start. */
typedef struct {
    int32_t nest;
    int64_t first_operand, first_needed;
} stage;

struct rw_pipeline {
    int reach, stages;
    stage stage[MOST_STAGES + 1];
    rw_bytes holdings, operands;
    /* The rows that stages read beyond their reach, and those to compute now, of which so many have been seen to. */
    rw_numbers needed, wanted;
    int64_t served;
    int64_t low, size, own_rows, row_bytes;
    int8_t *level;
    /* Whether all rows are needed, and the next of them. */
    bool sweeping;
    int64_t swept;
    /* Rows on their way to a level, each waited for by the one before. */
    struct goal {
        int64_t row;
        int level;
    } goals[MOST_STAGES + 1];
    int depth;
    /* The row that is being computed, counted from low, and its stage or -1. */
    int64_t row;
    int running;
};

static holding *holding_at(const rw_pipeline *self, int64_t index) {
    return (holding *) self->holdings.at + index;
}

static const operand *operand_at(const rw_pipeline *self, int64_t index) {
    return (const operand *) self->operands.at + index;
}

static int holding_count(const rw_pipeline *self) {
    return (int) (self->holdings.size / sizeof(holding));
}

static int level_of(const rw_pipeline *self, int64_t row) {
    return row < 0 || row >= self->size ? FOREIGN : self->level[row];
}

rw_pipeline *rw_begin_pipeline(int reach) {
    rw_pipeline *self = rw_new_zeroed(sizeof *self);
    self->reach = reach;
    self->running = -1;
    return self;
}

void rw_pipeline_want(rw_pipeline *self, int64_t row) {
    rw_push(&self->wanted, row);
}

void rw_pipeline_need(rw_pipeline *self, int32_t row) {
    rw_push(&self->needed, row);
    rw_pipeline_want(self, row);
}

void rw_pipeline_need_all(rw_pipeline *self) {
    self->sweeping = true;
}

static void find_own_rows(rw_pipeline *self, const rw_template *rows) {
    self->low = rows->axes[0].covered_low;
    self->size = rw_max_long(0, rows->axes[0].covered_high - self->low + 1);
    self->level = memset(rw_new(self->size), FOREIGN, self->size);
    self->own_rows = 0;
    for (int64_t round = rw_first_round(rows, 0), end = rw_last_round(rows, 0); round <= end; round++) {
        int64_t last = rw_covered_last(rows, 0, rw_rank, round);
        for (int64_t row = rw_covered_first(rows, 0, rw_rank, round); row <= last; row++) {
            self->level[row - self->low] = 0;
            self->own_rows++;
        }
    }
}

int32_t rw_pipeline_defer(rw_pipeline *self, int32_t nest, rw_template rows) {
    if (self->stages == 0) {
        find_own_rows(self, &rows);
    }
    self->stage[self->stages++].nest = nest;
    self->stage[self->stages] = (stage){0, self->operands.size / sizeof(operand), self->needed.size};
    self->sweeping = self->stages == MOST_STAGES
            || (self->stages >= FEWEST_STAGES && self->row_bytes * (2 * self->reach + 1) >= CACHE_BYTES);
    return (int32_t) self->own_rows;
}

static void keep(rw_pipeline *self, operand kept) {
    rw_append(&self->operands, &kept, sizeof kept);
    self->stage[self->stages].first_operand++;
}

static void hold(rw_pipeline *self, rw_array *array, rw_array *hollow) {
    holding held = {array, hollow, self->stages - 1, self->stages - 1};
    rw_retain(array);
    keep(self, (operand){0, holding_count(self)});
    rw_append(&self->holdings, &held, sizeof held);
}

void rw_pipeline_keep_number(rw_pipeline *self, double number) {
    keep(self, (operand){number, -1});
}

void rw_pipeline_keep_whole(rw_pipeline *self, rw_array *array) {
    hold(self, array, NULL);
}

void rw_pipeline_keep_rows(rw_pipeline *self, rw_array *array) {
    for (int k = holding_count(self) - 1; k >= 0; k--) {
        if (holding_at(self, k)->array == array) {
            holding_at(self, k)->last_stage = self->stages - 1;
            keep(self, (operand){0, k});
            return;
        }
    }
    const rw_box *box = rw_box_of(array);
    if (box->is_ragged) {
        hold(self, array, NULL);
        return;
    }
    int64_t bounds[2 * box->dimensions];
    double elements = 1;
    const rw_array *innermost = array;
    for (int d = 1; d < box->dimensions; d++) {
        bounds[2 * d] = box->range[d].low;
        bounds[2 * d + 1] = box->range[d].high;
        elements *= box->range[d].high - box->range[d].low + 1;
        innermost = rw_child(innermost, innermost->low);
    }
    self->row_bytes += (int64_t) fmin(CACHE_BYTES, elements * rw_width(innermost->kind));
    hold(self, array, rw_hollow(innermost->kind, (rw_list){2 * box->dimensions - 2, bounds + 2}));
}

static bool is_needed(const rw_pipeline *self, const holding *held, int64_t index) {
    int64_t end = self->stage[held->last_stage + 1].first_needed;
    for (int64_t k = self->stage[held->first_stage].first_needed; k < end; k++) {
        if (self->needed.at[k] == index) {
            return true;
        }
    }
    return false;
}

/* Lets go of the row that the one just computed has left behind, so that the next row is built in its warm buffer. */
static void recycle(rw_pipeline *self) {
    int64_t row = self->row - self->reach, index = self->low + row;
    for (int64_t reader = row - self->reach; reader < self->row; reader++) {
        if (level_of(self, reader) <= self->running) {
            return;
        }
    }
    const stage *finished = &self->stage[self->running];
    for (int64_t k = finished->first_operand; k < finished[1].first_operand; k++) {
        int which = operand_at(self, k)->holding;
        const holding *held = which < 0 ? NULL : holding_at(self, which);
        if (held && held->hollow && held->last_stage == self->running && held->array->counted.life.owners == 1
                && rw_covers(held->array, index, index) && !is_needed(self, held, index)) {
            rw_retain(held->hollow);
            rw_set_array(held->array, (int32_t) index, held->hollow);
        }
    }
}

/* Forgets the stages, all of whose rows have been computed, but not the rows that are needed for the next. */
static void empty(rw_pipeline *self) {
    for (int k = 0; k < holding_count(self); k++) {
        rw_release(holding_at(self, k)->array);
        rw_release(holding_at(self, k)->hollow);
    }
    int64_t gone = self->stage[self->stages].first_needed;
    for (int64_t k = gone; k < self->needed.size; k++) {
        self->needed.at[k - gone] = self->needed.at[k];
    }
    self->needed.size -= gone;
    rw_free(self->level);
    self->level = NULL;
    self->holdings.size = self->operands.size = self->size = self->swept = self->row_bytes = self->stages = 0;
    self->sweeping = false;
}

static bool find_goal(rw_pipeline *self) {
    if (self->sweeping && self->swept == self->size) {
        empty(self);
    }
    if (!self->sweeping && self->served == self->wanted.size) {
        self->served = self->wanted.size = 0;
        return false;
    }
    int64_t row = self->sweeping ? self->swept++ : self->wanted.at[self->served++] - self->low;
    self->goals[self->depth++] = (struct goal){row, self->stages};
    return true;
}

bool rw_pipeline_next(rw_pipeline *self) {
    if (self->running >= 0) {
        self->level[self->row]++;
        recycle(self);
        self->running = -1;
    }
    while (self->depth > 0 || find_goal(self)) {
        struct goal goal = self->goals[self->depth - 1];
        int level = level_of(self, goal.row);
        if (level >= goal.level) {
            self->depth--;
            continue;
        }
        int64_t behind = goal.row - self->reach;
        while (behind <= goal.row + self->reach && level_of(self, behind) >= level) {
            behind++;
        }
        if (behind > goal.row + self->reach) {
            self->row = goal.row;
            self->running = level;
            return true;
        }
        self->goals[self->depth++] = (struct goal){behind, level};
    }
    return false;
}

int32_t rw_pipeline_nest(const rw_pipeline *self) {
    return self->stage[self->running].nest;
}

int32_t rw_pipeline_row(const rw_pipeline *self) {
    return (int32_t) (self->low + self->row);
}

double rw_pipeline_number(const rw_pipeline *self, int which) {
    return operand_at(self, self->stage[self->running].first_operand + which)->number;
}

rw_array *rw_pipeline_array(const rw_pipeline *self, int which) {
    const operand *kept = operand_at(self, self->stage[self->running].first_operand + which);
    rw_array *array = holding_at(self, kept->holding)->array;
    rw_retain(array);
    return array;
}

void rw_pipeline_end(rw_pipeline *self) {
    rw_free(self->holdings.at);
    rw_free(self->operands.at);
    rw_free(self->needed.at);
    rw_free(self->wanted.at);
    rw_free(self);
}
