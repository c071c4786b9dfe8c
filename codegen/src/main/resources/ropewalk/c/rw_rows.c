/* The rows of distributed arrays, and their windows. */
#include "rw_distribution.h"

/* Room on each side of a window, so that a narrow halo along the rows fits without moving them. */
#define MARGIN 4

rw_array *rw_find_row(rw_array *array, const int64_t *path, int depth) {
    for (int level = 0; array && level < depth; level++) {
        array = path[level] < array->low || path[level] > rw_end(array) ? NULL : rw_child(array, path[level]);
    }
    return array;
}

rw_array *rw_own_row(rw_array *array, const int64_t *path, int depth) {
    for (int level = 0; level < depth; level++) {
        rw_array *next = rw_child(array, path[level]);
        if (next->counted.life.owners > 1) {
            next = rw_shallow_copy(next);
            rw_set_array(array, (int32_t) path[level], next);
        }
        array = next;
    }
    return array;
}

static void descend(rw_array *array, int64_t *path, int level, int depth, rw_row_visitor *visit, void *context) {
    if (level == depth) {
        visit(context, path, array);
        return;
    }
    /* The visitor may replace a shared row by a copy, so this one is kept alive. */
    rw_array *kept = level > 0 && array->counted.life.owners > 1 ? array : NULL;
    if (kept) {
        rw_retain(kept);
    }
    for (path[level] = array->low; path[level] <= rw_end(array); path[level]++) {
        descend(rw_child(array, path[level]), path, level + 1, depth, visit, context);
    }
    rw_release(kept);
}

void rw_each_row(rw_array *array, int depth, rw_row_visitor *visit, void *context) {
    int64_t path[depth + 1];
    memset(path, 0, sizeof path);
    descend(array, path, 0, depth, visit, context);
}

rw_array *rw_bare(rw_kind kind, int32_t low, int64_t size) {
    return rw_new_array(kind, low, size, kind == RW_COUNTED ? size : 0);
}

rw_array *rw_hollow(rw_kind innermost, rw_list bounds) {
    int32_t low = (int32_t) bounds.at[0];
    int64_t size = rw_max_long(0, bounds.at[1] - low + 1);
    if (bounds.size == 2 || size == 0) {
        return rw_bare(bounds.size == 2 ? innermost : RW_COUNTED, low, size);
    }
    rw_array *row = rw_hollow(innermost, (rw_list){bounds.size - 2, bounds.at + 2});
    return rw_fill(low, (int32_t) bounds.at[1], rw_of_array(row), NULL);
}

rw_array *rw_hollow_copy(const rw_array *array) {
    rw_array *copy = rw_bare(array->kind, array->low, array->size);
    for (int64_t k = 0; k < copy->capacity; k++) {
        ((void **) copy->data)[k] = rw_hollow_copy(rw_child(array, array->low + k));
    }
    return copy;
}

rw_array *rw_shallow_copy(const rw_array *array) {
    rw_array *copy = rw_new_array(array->kind, array->low, array->size, array->capacity);
    copy->origin = array->origin;
    memcpy(copy->data, array->data, array->capacity * rw_width(array->kind));
    for (int64_t k = 0; array->kind == RW_COUNTED && k < array->capacity; k++) {
        if (((void **) copy->data)[k]) {
            rw_retain(((void **) copy->data)[k]);
        }
    }
    return copy;
}

/* A long window has a whole grain as its margin and grows by grains, so that a deep halo seldom moves it. */
static int64_t growth(int64_t needed, int64_t held) {
    enum { LONG_WINDOW = 16384, GRAINS = 64 };
    int64_t grain = held < LONG_WINDOW ? 1 : held / GRAINS;
    return needed <= 0 ? 0 : (needed + grain - 1) / grain * grain;
}

void rw_widen(rw_array *row, int64_t from, int64_t to) {
    if (from > to || rw_covers(row, from, to)) {
        return;
    }
    int64_t margin = growth(MARGIN, to - from);
    int64_t first = rw_max_long(row->low, from - margin), last = rw_min_long(rw_end(row), to + margin);
    if (row->capacity > 0) {
        int64_t end = (int64_t) row->origin + row->capacity - 1;
        first = rw_max_long(row->low, row->origin - growth(row->origin - first, row->capacity));
        last = rw_min_long(rw_end(row), end + growth(last - end, row->capacity));
    }
    rw_array old = *row;
    row->data = rw_new_buffer(row->kind, last - first + 1);
    row->origin = first;
    row->capacity = last - first + 1;
    if (old.capacity > 0) {
        rw_copy(&old, 0, row, old.origin - first, old.capacity);
    }
    rw_free_buffer(old.data, old.kind, old.capacity);
}

rw_array *rw_hold(rw_array *array, rw_list indices) {
    int depth = (int) indices.size - 2;
    int64_t from = indices.at[depth], to = indices.at[depth + 1];
    rw_array *row = rw_own_row(array, indices.at, depth);
    bool whole_row = from <= to && rw_interleaves_rows(array->ownership);
    rw_widen(row, whole_row ? row->low : from, whole_row ? rw_end(row) : to);
    rw_retain(row);
    return row;
}

void rw_place(rw_array *array, rw_array *part, rw_list path) {
    int depth = (int) path.size - 1;
    rw_retain(part);
    rw_set_array(rw_own_row(array, path.at, depth), (int32_t) path.at[depth], part);
}
