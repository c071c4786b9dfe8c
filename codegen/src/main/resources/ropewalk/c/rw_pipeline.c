/* Puts off the nests of a loop, and says which row of which to compute next. A row's level is the number of stages that
   it has been through. It may enter a stage once the rows within the reach have finished all earlier ones. */
#include "rw_distribution.h"

#define FEWEST_STAGES 8
#define MOST_STAGES 32
/* Stages are added until the rows that are in use at once take this much of the cache. */
#define CACHE_BYTES (512 * 1024)
/* Each stage also keeps tables of rows. Beyond this size they may take no more than half of what the rank's rows do. */
#define TABLE_BYTES (1024 * 1024)
/* Where no row reads its neighbours, a group of this size takes each stage together, and shares what that reads. */
#define GROUP_BYTES (32 * 1024)
/* The level of another rank's row, for which nothing waits. */
#define FOREIGN INT8_MAX

/* An array of which the pipeline is an owner. Once it is the only one, rows that no stage will read can go. */
typedef struct {
    rw_array *array;
    /* Takes the place of a row that goes; null if none may. */
    rw_array *hollow;
    int first_stage, last_stage;
} holding;

/* Its operands, and the rows that were needed for it, end where the next stage's start. */
typedef struct {
    int32_t nest;
    /* How many arrays have it as their last stage, and rows that can go. */
    int spent;
    int64_t first_operand, first_needed;
} stage;

struct rw_pipeline {
    rw_task task;
    int reach, stages;
    stage stage[MOST_STAGES + 1];
    rw_bytes holdings, operands;
    /* The rows that stages read beyond their reach, and those to compute now, of which so many have been seen to. */
    rw_numbers needed, wanted;
    int64_t served;
    int64_t low, size, own_rows;
    /* The bytes of one row of all the arrays together, and of the largest. */
    int64_t row_bytes, widest_row;
    int64_t table_bytes;
    int8_t *level;
    /* Whether all rows are needed. If so, the next of the group that starts at swept is to reach a level. */
    bool sweeping;
    int64_t swept, group_end, next_in_group;
    int group_level;
    /* Rows on their way to a level, each waited for by the one before. */
    struct goal {
        int64_t row;
        int level;
    } goals[MOST_STAGES + 1];
    int depth;
    /* The row that is being computed, counted from low, and its stage or -1. */
    int64_t row;
    int running;
    /* How many of the stage's spent arrays may still have that row. */
    int leaving;
};

static holding *holding_at(const rw_pipeline *self, int64_t index) {
    return (holding *) self->holdings.at + index;
}

static const rw_operand *operand_at(const rw_pipeline *self, int64_t index) {
    return (const rw_operand *) self->operands.at + index;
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
    self->stage[self->stages] = (stage){0, 0, self->operands.size / sizeof(rw_operand), self->needed.size};
    self->sweeping = self->stages == MOST_STAGES
            || (self->stages >= FEWEST_STAGES && self->row_bytes * (2 * self->reach + 1) >= CACHE_BYTES);
    return (int32_t) self->own_rows;
}

static void keep(rw_pipeline *self, rw_operand kept) {
    rw_append(&self->operands, &kept, sizeof kept);
    self->stage[self->stages].first_operand++;
}

static void hold(rw_pipeline *self, rw_array *array, rw_array *hollow) {
    holding held = {array, hollow, self->stages - 1, self->stages - 1};
    rw_retain(array);
    self->stage[self->stages - 1].spent += hollow != NULL;
    self->table_bytes += array->capacity * rw_width(array->kind);
    /* Rows that cannot go one by one must not pile up. */
    self->sweeping |= (!hollow && array->kind == RW_COUNTED)
            || self->table_bytes > rw_max_long(TABLE_BYTES, self->own_rows * self->widest_row / 2);
    keep(self, (rw_operand){0, array, holding_count(self)});
    rw_append(&self->holdings, &held, sizeof held);
}

void rw_pipeline_keep_number(rw_pipeline *self, double number) {
    keep(self, (rw_operand){number, NULL, -1});
}

void rw_pipeline_keep_whole(rw_pipeline *self, rw_array *array) {
    hold(self, array, NULL);
}

void rw_pipeline_keep_rows(rw_pipeline *self, rw_array *array) {
    for (int k = holding_count(self) - 1; k >= 0; k--) {
        holding *held = holding_at(self, k);
        if (held->array == array) {
            self->stage[held->last_stage].spent -= held->hollow != NULL;
            held->last_stage = self->stages - 1;
            self->stage[held->last_stage].spent += held->hollow != NULL;
            keep(self, (rw_operand){0, array, k});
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
    int64_t bytes = (int64_t) fmin(CACHE_BYTES, elements * rw_width(innermost->kind));
    self->row_bytes += bytes;
    self->widest_row = rw_max_long(self->widest_row, bytes);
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

/* Whether no later stage reads a row of an array, and nothing else can if it has just so many owners. */
static bool is_spent(const rw_pipeline *self, const holding *held, int stage, int64_t index, int owners) {
    return held->last_stage == stage && held->array->counted.life.owners == owners && held->hollow
            && rw_covers(held->array, index, index) && !is_needed(self, held, index);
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
        if (held && is_spent(self, held, self->running, index, 1) && rw_child(held->array, index)->capacity > 0) {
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
    self->holdings.size = self->operands.size = self->size = self->row_bytes = self->widest_row = self->table_bytes = self->stages = 0;
    self->swept = self->group_end = self->next_in_group = 0;
    self->sweeping = false;
}

/* Moves the sweep to its next level or group when it has to; false once it is over. */
static bool sweeps_on(rw_pipeline *self) {
    if (self->next_in_group == self->group_end) {
        if (self->group_end == self->swept || self->group_level++ == self->stages) {
            self->swept = self->group_end;
            while (self->swept < self->size && self->level[self->swept] == FOREIGN) {
                self->swept++;
            }
            int64_t rows = self->reach > 0 ? 1 : GROUP_BYTES / (self->widest_row + 1);
            self->group_end = rw_min_long(self->size, self->swept + rw_max_long(1, rows));
            self->group_level = self->reach > 0 ? self->stages : 1;
        }
        self->next_in_group = self->swept;
    }
    return self->swept < self->size;
}

static bool find_goal(rw_pipeline *self) {
    if (self->sweeping && sweeps_on(self)) {
        self->goals[self->depth++] = (struct goal){self->next_in_group++, self->group_level};
        return true;
    } else if (self->sweeping) {
        empty(self);
    }
    if (self->served == self->wanted.size) {
        self->served = self->wanted.size = 0;
        return false;
    }
    self->goals[self->depth++] = (struct goal){self->wanted.at[self->served++] - self->low, self->stages};
    return true;
}

static bool serve(rw_pipeline *self, int64_t row) {
    self->row = row;
    self->running = self->level[row];
    const stage *due = &self->stage[self->running];
    self->task = (rw_task){due->nest, (int32_t) (self->low + row), operand_at(self, due->first_operand)};
    self->leaving = due->spent;
    return true;
}

bool rw_pipeline_next(rw_pipeline *self) {
    if (self->running >= 0) {
        self->level[self->row]++;
        if (self->leaving > 0) {
            recycle(self);
        }
        self->running = -1;
    }
    /* A row that reads no neighbour never waits. */
    while (self->reach == 0 && self->sweeping && sweeps_on(self)) {
        int64_t row = self->next_in_group++;
        if (self->level[row] < self->group_level) {
            return serve(self, row);
        }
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
            return serve(self, goal.row);
        }
        self->goals[self->depth++] = (struct goal){behind, level};
    }
    return false;
}

/* The operand that a stage builds. */
static const rw_operand *result_of(const rw_pipeline *self, int stage) {
    return operand_at(self, self->stage[stage + 1].first_operand - 1);
}

static bool fits(const rw_array *row, const rw_array *hollow) {
    return row->low == hollow->low && row->size == hollow->size;
}

static inline bool move_row(rw_pipeline *self, int which, rw_array *built) {
    int32_t index = self->task.row;
    const holding *held = holding_at(self, self->task.operands[which].holding);
    /* The caller has one count for each operand that is this array. */
    if (!is_spent(self, held, self->running, index, 2)) {
        return false;
    }
    rw_array *row = rw_child(held->array, index), *hollow = rw_child(built, index);
    if (row->counted.life.owners > 1 || !fits(row, hollow) || !rw_covers(row, row->low, rw_end(row))) {
        return false;
    }
    ((void **) built->data)[index - built->origin] = row;
    ((void **) held->array->data)[index - held->array->origin] = hollow;
    return true;
}

bool rw_pipeline_take_over(rw_pipeline *self, int which) {
    bool moved = move_row(self, which, result_of(self, self->running)->array);
    self->leaving -= moved && self->reach == 0;
    return moved;
}

double rw_pipeline_next_number(const rw_pipeline *self, int which) {
    int next = self->running + 1;
    return next < self->stages ? operand_at(self, self->stage[next].first_operand + which)->number : 0;
}

bool rw_pipeline_take_over_twice(rw_pipeline *self, int which) {
    int next = self->running + 1;
    if (next == self->stages || self->leaving > 1) {
        return false;
    }
    const rw_operand *between = result_of(self, self->running), *built = result_of(self, next);
    const rw_operand *operands = operand_at(self, self->stage[next].first_operand);
    for (int k = 0; operands + k < built; k++) {
        if ((operands[k].array == between->array) != (k == which)) {
            return false;
        }
    }
    int32_t index = self->task.row;
    if (!is_spent(self, holding_at(self, between->holding), next, index, 2)
        || !fits(rw_child(between->array, index), rw_child(built->array, index))
        || !move_row(self, which, built->array)) {
        return false;
    }
    self->level[self->row]++;
    serve(self, self->row);
    self->leaving--;
    return true;
}

void rw_pipeline_end(rw_pipeline *self) {
    rw_free(self->holdings.at);
    rw_free(self->operands.at);
    rw_free(self->needed.at);
    rw_free(self->wanted.at);
    rw_free(self);
}
