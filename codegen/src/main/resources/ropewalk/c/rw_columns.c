/* Copies neighbouring columns of a grid of numbers in one pass over its rows, for loops that would each go down one. */
#include "rw_distribution.h"

#define FEWEST 4
#define MOST 64
/* The rows of a smaller grid stay in the cache from one column to the next. */
#define FEWEST_ROWS 64
/* So many rows ahead, the strip's part of a row is asked for. */
#define AHEAD 8
#define LINE 64

static inline void deal(const rw_array *row, int64_t first, int64_t count, char **columns, int64_t place, int width) {
    int64_t shift = first - row->origin, end = rw_min_long(count, row->capacity - shift);
    const char *data = row->data;
    for (int64_t k = rw_max_long(0, -shift); k < end; k++) {
        memcpy(columns[k] + place * width, data + (k + shift) * width, width);
    }
}

static inline void prefetch(const rw_array *row, int64_t first, int64_t last, int width) {
#ifdef __GNUC__
    for (int64_t index = first; index <= last && rw_covers(row, first, last); index += LINE / width) {
        __builtin_prefetch((const char *) row->data + (index - row->origin) * width);
    }
#endif
}

rw_array *rw_columns(const rw_array *grid, int32_t first, int32_t last, int32_t reads) {
    int64_t count = (int64_t) last - first + 1;
    if (count < FEWEST || count > MOST || reads < FEWEST_ROWS || reads < grid->size / 4 || grid->size == 0) {
        return rw_empty(RW_COUNTED, first);
    }
    rw_kind kind = rw_peek(grid, grid->low)->kind;
    int width = (int) rw_width(kind);
    rw_array *strip = rw_allocate(RW_COUNTED, first, last);
    char *columns[MOST];
    for (int32_t k = 0; k < count; k++) {
        rw_array *column = rw_new_array(kind, grid->low, grid->size, grid->size);
        rw_set_array(strip, first + k, column);
        columns[k] = column->data;
    }
    for (int64_t place = 0; place < grid->size; place++) {
        const rw_array *row = rw_peek(grid, (int32_t) (grid->low + place));
        if (first < row->low || last > rw_end(row)) {
            rw_release(strip);
            return rw_empty(RW_COUNTED, first);
        }
        prefetch(rw_peek(grid, (int32_t) (grid->low + place + AHEAD)), first, last, width);
        if (width == sizeof(double)) {
            deal(row, first, count, columns, place, sizeof(double));
        } else {
            deal(row, first, count, columns, place, sizeof(int32_t));
        }
    }
    return strip;
}
