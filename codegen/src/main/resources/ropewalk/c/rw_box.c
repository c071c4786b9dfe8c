/* The box around an array's elements. */
#include "rw_distribution.h"

static void include(rw_box *box, const rw_array *array, int dimension) {
    struct rw_range *range = &box->range[dimension];
    if (array->size == 0) {
        box->is_ragged = true;
        return;
    }
    bool first = range->low > range->high;
    box->is_ragged |= !first && (array->low != range->low || rw_end(array) != range->high);
    range->low = first ? array->low : rw_min_long(range->low, array->low);
    range->high = first ? rw_end(array) : rw_max_long(range->high, rw_end(array));
    for (int64_t index = array->low; dimension + 1 < box->dimensions && index <= rw_end(array); index++) {
        if (index == array->low || rw_child(array, index) != rw_child(array, index - 1)) {
            include(box, rw_child(array, index), dimension + 1);
        }
    }
}

rw_box *rw_box_around(const rw_array *array, int dimensions) {
    rw_box *box = rw_new(sizeof *box + dimensions * sizeof(struct rw_range));
    box->dimensions = dimensions;
    box->is_ragged = false;
    for (int d = 0; d < dimensions; d++) {
        box->range[d] = (struct rw_range){1, 0};
    }
    include(box, array, 0);
    return box;
}

static struct rw_range range_of(const rw_array *array, int dimension) {
    rw_box *box = rw_box_around(array, dimension + 1);
    struct rw_range range = box->range[dimension];
    rw_free(box);
    return range;
}

int32_t rw_lowest(rw_array *array, int dimension) {
    return (int32_t) range_of(array, dimension).low;
}

int32_t rw_highest(rw_array *array, int dimension) {
    return (int32_t) range_of(array, dimension).high;
}

static int64_t width(const rw_box *box, int dimension) {
    return box->range[dimension].high - box->range[dimension].low + 2;
}

int64_t rw_number_of(const rw_box *box, const int64_t *path, int64_t last) {
    int64_t number = 0;
    for (int d = 0; d < box->dimensions; d++) {
        if (number >= INT64_MAX / width(box, d)) {
            rw_fault(NULL, "the rows of a distributed array have bounds so far apart that 64 bits cannot number them");
        }
        number = number * width(box, d) + (d + 1 < box->dimensions ? path[d] : last) - box->range[d].low;
    }
    return number;
}

int64_t rw_locate(const rw_box *box, int64_t number, int64_t *path) {
    int depth = box->dimensions - 1;
    int64_t rest = number / width(box, depth);
    for (int d = depth - 1; d >= 0; d--) {
        path[d] = box->range[d].low + rest % width(box, d);
        rest /= width(box, d);
    }
    return box->range[depth].low + number % width(box, depth);
}

static bool has_bounds(const rw_array *array, int dimensions, const int64_t *bounds) {
    bool all = array->size == bounds[1] - bounds[0] + 1 && (array->size == 0 || array->low == bounds[0]);
    for (int64_t index = array->low; all && dimensions > 1 && index <= rw_end(array); index++) {
        all = has_bounds(rw_child(array, index), dimensions - 1, bounds + 2);
    }
    return all;
}

bool rw_rectangle(rw_array *array, int dimensions, int64_t *bounds) {
    const rw_array *first = array;
    for (int d = 0; d < dimensions; d++) {
        bounds[2 * d] = first->low;
        bounds[2 * d + 1] = rw_end(first);
        first = d + 1 < dimensions && first->size > 0 ? rw_child(first, first->low) : &rw_nothing;
    }
    return has_bounds(array, dimensions, bounds);
}
