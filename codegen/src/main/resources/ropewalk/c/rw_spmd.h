/* What generated code asks of the rank that runs it. These functions borrow the arrays that they are given, and an array
   that one returns has the caller as an owner. A matrix D is text, such as "1 0; 0 1", with the offset after it. */
#ifndef RW_SPMD_H
#define RW_SPMD_H

#include "rw_values.h"

typedef struct {
    int64_t size;
    const int64_t *at;
} rw_list;

#define RW_LIST(...) ((rw_list){sizeof((int64_t[]){__VA_ARGS__}) / sizeof(int64_t), (int64_t[]){__VA_ARGS__}})
#define RW_NONE ((rw_list){0, 0})

/* Mappings: how virtual processors are dealt to the ranks */

typedef struct {
    /* 0 means one block for each rank. */
    int32_t cycle_block;
    int32_t growth;
    const char *grid, *weights;
} rw_mapping;

rw_mapping rw_blocks(void);
rw_mapping rw_cyclic(int32_t block_size);
/* Balances blocks for work that grows as this power of the position, or shrinks so if it is negative. */
rw_mapping rw_balanced(rw_mapping mapping, int32_t power);
/* Uses this grid, such as "2 3", if it has the run's number of ranks, instead of the squarest. */
rw_mapping rw_grid(rw_mapping mapping, const char *extents);
/* Gives the first ranks these shares of the work; the others have a share of 1. */
rw_mapping rw_weighted(rw_mapping mapping, const char *shares);

/* Templates: a range of virtual processors, dealt to the ranks */

#define RW_MOST_AXES 8

typedef struct {
    int64_t low, high;
    /* The part that the nest covers. */
    int64_t covered_low, covered_high;
    /* The grid has this many places along the axis, and neighbours' ranks differ by the stride. */
    int places, stride;
    /* The places that have the two ends. */
    int low_place, high_place;
    bool is_even;
} rw_axis;

typedef struct {
    rw_mapping mapping;
    int dimensions;
    rw_axis axes[RW_MOST_AXES];
} rw_template;

/* The list has a low and a high end for each dimension. */
rw_template rw_over(rw_mapping mapping, rw_list ends);
/* Says that the nest's own virtual processors are these, and not the template's. */
rw_template rw_covering(rw_template whole, rw_list ends);

/* This rank's block is first..last. A cyclic mapping has one in each round. */
int32_t rw_first(const rw_template *self, int dimension);
int32_t rw_last(const rw_template *self, int dimension);
int32_t rw_first_round(const rw_template *self, int dimension);
int32_t rw_last_round(const rw_template *self, int dimension);
int32_t rw_first_in(const rw_template *self, int dimension, int32_t round);
int32_t rw_last_in(const rw_template *self, int dimension, int32_t round);

/* Inputs and results */

/* Rank 0's value of an input, on every rank. */
rw_value rw_share(rw_value input);
/* Rank 0's array there, and elsewhere one with the same bounds and no elements. */
rw_array *rw_share_shape(rw_array *input);
/* Gives each element of an input, whose shape has been shared, to its owner. */
rw_array *rw_scatter(rw_array *input, rw_template owners, const char *matrix, rw_list offset);
/* Says that a result is distributed. Once the entry returns, it is gathered, or each rank hands on its own part. */
void rw_gather(rw_array *result);

/* Building a distributed array */

/* An array with a low and a high bound in each dimension, of which this rank holds no element yet. */
rw_array *rw_hollow(rw_kind innermost, rw_list bounds);
/* Says who owns the elements of an array that is about to be built. */
void rw_lay_out(rw_array *array, rw_template owners, const char *matrix, rw_list offset);
/* The same array under new owners, each of which already holds its elements. */
rw_array *rw_hand_over(rw_array *array, rw_template owners, const char *matrix, rw_list offset);
/* A row with room for some elements. The list has the row's subscripts, then their range. */
rw_array *rw_hold(rw_array *array, rw_list indices);
/* Puts a finished part of an array at its subscripts. */
void rw_place(rw_array *array, rw_array *part, rw_list path);
/* Tells all ranks the bounds of the parts that each has placed with this many subscripts. */
void rw_share_bounds(rw_array *array, int depth);
/* The lowest and the highest index that any row has in a dimension, counted from 0. */
int32_t rw_lowest(rw_array *array, int dimension);
int32_t rw_highest(rw_array *array, int dimension);

/* The columns first..last of a grid of numbers, each with the bounds of the grid, and with the elements that this rank
   holds. There are none if a row lacks one of them, or if they would not pay for a loop that reads so many rows. */
rw_array *rw_columns(const rw_array *grid, int32_t first, int32_t last, int32_t reads);

/* Reductions */

typedef enum { RW_SUM, RW_PRODUCT, RW_LEAST, RW_GREATEST } rw_reduction;

/* Combines every rank's part, in the order of the ranks. */
rw_value rw_combine(rw_reduction reduction, rw_value part);
/* Takes a term into this rank's partial total for one element of an array. */
void rw_accumulate(rw_reduction reduction, rw_array *array, double term, rw_list element);

/* Exchanges. For each pair of a reader's block and an owner, of which this rank is one, generated code adds the elements
   that the block reads and the owner owns. Both sides work out the same elements, so a message holds only values. */

typedef struct rw_exchange rw_exchange;

/* The number and the sizes determine the elements. */
rw_exchange *rw_begin_exchange(int number, rw_array *array, rw_template readers, rw_list sizes);
/* Every rank needs the same elements. */
rw_exchange *rw_begin_exchange_with_all(int number, rw_array *array, rw_list sizes);
bool rw_exchange_next_pair(rw_exchange *exchange);
/* The reader's block is first..last, the owner's lies in from..to, and the array has the indices low..high. */
int64_t rw_exchange_first(const rw_exchange *exchange, int dimension);
int64_t rw_exchange_last(const rw_exchange *exchange, int dimension);
int64_t rw_exchange_from(const rw_exchange *exchange, int dimension);
int64_t rw_exchange_to(const rw_exchange *exchange, int dimension);
int64_t rw_exchange_low(const rw_exchange *exchange, int dimension);
int64_t rw_exchange_high(const rw_exchange *exchange, int dimension);
/* Adds part of a row: its subscripts, then the first and the last index in it. What the array lacks is left out. */
void rw_exchange_add(rw_exchange *exchange, rw_list indices);
/* Sends and receives what was added, but for what an earlier exchange has brought, and ends the exchange. */
void rw_exchange_run(rw_exchange *exchange);
/* The other way round: readers send their partial totals to the owners. This too ends the exchange. */
void rw_exchange_combine(rw_exchange *exchange, rw_reduction reduction);

/* Pipelines. The nests of a loop are put off, as stages, and their rows are then computed in an order that takes each
   row through several stages while it is in the cache. A row of a stage reads those within the reach in earlier stages,
   and any that were needed just before the stage. */

typedef struct rw_pipeline rw_pipeline;

typedef struct {
    double number;
    rw_array *array;
    /* The pipeline's record of the array, or -1. */
    int holding;
} rw_operand;

/* The row that is to be computed. A pipeline starts with one. */
typedef struct {
    int32_t nest, row;
    const rw_operand *operands;
} rw_task;

rw_pipeline *rw_begin_pipeline(int reach);
/* Asks for a row of all stages so far, for the rows that an exchange is about to send, or for all rows. */
void rw_pipeline_need(rw_pipeline *pipeline, int32_t row);
void rw_pipeline_need_for(rw_pipeline *pipeline, const rw_exchange *exchange);
void rw_pipeline_need_all(rw_pipeline *pipeline);
/* Adds a stage that runs the nest with this number, and returns how many rows of it this rank has. */
int32_t rw_pipeline_defer(rw_pipeline *pipeline, int32_t nest, rw_template rows);
/* These give the latest stage its operands: a number, an array that it builds or reads within the reach, and any other. */
void rw_pipeline_keep_number(rw_pipeline *pipeline, double number);
void rw_pipeline_keep_rows(rw_pipeline *pipeline, rw_array *array);
void rw_pipeline_keep_whole(rw_pipeline *pipeline, rw_array *array);
/* Moves to the next row that must be computed now, if there is one. The functions after it describe that row. */
bool rw_pipeline_next(rw_pipeline *pipeline);
static inline const rw_task *rw_task_of(const rw_pipeline *pipeline) { return (const rw_task *) pipeline; }
static inline int32_t rw_pipeline_nest(const rw_pipeline *pipeline) { return rw_task_of(pipeline)->nest; }
static inline int32_t rw_pipeline_row(const rw_pipeline *pipeline) { return rw_task_of(pipeline)->row; }

static inline double rw_pipeline_number(const rw_pipeline *pipeline, int operand) {
    return rw_task_of(pipeline)->operands[operand].number;
}

static inline rw_array *rw_pipeline_array(const rw_pipeline *pipeline, int operand) {
    rw_array *array = rw_task_of(pipeline)->operands[operand].array;
    rw_retain(array);
    return array;
}

/* Moves an operand's row to the stage's last operand, which it builds, if the bounds fit and nothing else will read the
   row. The stage must read no other row of that operand within the reach, and the caller own it once. */
bool rw_pipeline_take_over(rw_pipeline *pipeline, int operand);
/* For a pipeline of one nest, with no reach. The first gives a number of the following stage, or 0 if there is none.
   The second moves the row straight to what that stage builds, if it takes this stage's result as the same operand and
   no other, and then makes it the row's stage. */
double rw_pipeline_next_number(const rw_pipeline *pipeline, int operand);
bool rw_pipeline_take_over_twice(rw_pipeline *pipeline, int operand);
/* Ends a pipeline that has no stages left. */
void rw_pipeline_end(rw_pipeline *pipeline);

/* Statistics */

/* The nest with this number, which has reductions, is running. */
void rw_count_run(int nest);
/* This rank runs the iterations between a low and a high bound in each loop. */
void rw_count_iterations(rw_list bounds);
/* The same for a nest that every rank runs. */
void rw_count_sequential(rw_list bounds);

#endif
