/* Makes changed versions of arrays and records, in place where there is no other owner. */
#include "rw_internal.h"

static bool is_shared(const void *value) {
    return ((const rw_counted *) value)->life.owners > 1;
}

/* Moves an array's indices and not its elements. The lower bound wraps as an integer does. */
static void renumber(rw_array *array, int64_t low) {
    array->origin += (int64_t) (int32_t) low - array->low;
    array->low = (int32_t) low;
}

/* Moves the lower bound over the elements, which keep their indices. */
static void move_low(rw_array *array, int64_t by) {
    array->origin -= by;
    renumber(array, array->low + by);
}

static void clear(rw_array *array, int64_t skip, int64_t count) {
    void **slots = (void **) rw_address(array, array->low + skip);
    for (int64_t k = 0; array->kind == RW_COUNTED && k < count; k++) {
        rw_release(slots[k]);
        slots[k] = NULL;
    }
}

/* Copies elements, counted from each array's first, and adds an owner to them. */
static void copy(const rw_array *from, int64_t skip, int64_t count, rw_array *to, int64_t at) {
    void *target = rw_address(to, to->low + at);
    memcpy(target, rw_address(from, from->low + skip), count * rw_width(from->kind));
    for (int64_t k = 0; from->kind == RW_COUNTED && k < count; k++) {
        if (((void **) target)[k]) {
            rw_retain(((void **) target)[k]);
        }
    }
}

/* Gives up an array for a new one of some of its elements, with room around them. */
static rw_array *moved(rw_array *array, int64_t skip, int64_t size, int64_t room_below, int64_t room_above) {
    rw_array *result = rw_new_array(array->kind, (int32_t) (array->low + skip), size, room_below + size + room_above);
    result->origin -= room_below;
    copy(array, skip, size, result, 0);
    rw_release(array);
    return result;
}

/* The elements that follow the first so many, under the same indices. */
static rw_array *part(rw_array *array, int64_t skip, int64_t size) {
    if (is_shared(array)) {
        return moved(array, skip, size, 0, 0);
    }
    if (array->kind == RW_COUNTED) {
        clear(array, 0, skip);
        clear(array, skip + size, array->size - skip - size);
    }
    move_low(array, skip);
    array->size = size;
    return array;
}

rw_array *rw_unshared(rw_array *array) {
    return part(array, 0, array->size);
}

rw_array *rw_extended(rw_array *array, int64_t below, int64_t above) {
    int64_t room_below = array->low - array->origin;
    int64_t room_above = array->capacity - room_below - array->size;
    if (is_shared(array)) {
        array = moved(array, 0, array->size, below, above);
    } else if (room_below < below || room_above < above) {
        /* Room at the other end is kept, lest growing at both ends in turn move the array every time. */
        int64_t spare = rw_min_long(rw_max_long(array->size, 4), (RW_LONGEST - array->size) / 4);
        array = moved(array, 0, array->size, below > 0 ? below + spare : rw_min_long(room_below, spare),
                      above > 0 ? above + spare : rw_min_long(room_above, spare));
    }
    move_low(array, -below);
    array->size += below + above;
    return array;
}

static void require_elements(const rw_array *array, const char *complaint, const char *position) {
    if (array->size == 0) {
        rw_fault(position, "%s", complaint);
    }
}

rw_array *rw_remove_high(rw_array *array, const char *position) {
    require_elements(array, "array_remh of an empty array", position);
    return part(array, 0, array->size - 1);
}

rw_array *rw_remove_low(rw_array *array, const char *position) {
    require_elements(array, "array_reml of an empty array", position);
    return part(array, 1, array->size - 1);
}

rw_array *rw_rest(rw_array *stream, const char *position) {
    require_elements(stream, "stream_rest of an empty stream", position);
    return rw_set_low(part(stream, 1, stream->size - 1), 1);
}

rw_array *rw_adjust(rw_array *array, int32_t low, int32_t high, const char *position) {
    if (high < low) {
        return rw_set_low(part(array, 0, 0), low);
    }
    if (low < array->low || high > rw_end(array)) {
        rw_fault(position, "array_adjust to %d..%d is outside the bounds %d..%d", low, high, array->low,
                 rw_high(array));
    }
    return part(array, (int64_t) low - array->low, (int64_t) high - low + 1);
}

rw_array *rw_set_low(rw_array *array, int32_t low) {
    if (low != array->low) {
        array = rw_unshared(array);
        renumber(array, low);
    }
    return array;
}

/* Copies the shorter part into the longer, where the longer may be changed. */
rw_array *rw_catenate(rw_array *left, rw_array *right) {
    int64_t left_size = left->size;
    if (right->size > 0 && !is_shared(right) && (is_shared(left) || left_size < right->size)) {
        rw_array *result = rw_set_low(rw_extended(right, left_size, 0), left->low);
        copy(left, 0, left_size, result, 0);
        rw_release(left);
        return result;
    }
    if (right->size > 0) {
        left = rw_extended(left, 0, right->size);
        copy(right, 0, right->size, left, left_size);
    }
    rw_release(right);
    return left;
}

rw_compound *rw_replace_field(rw_compound *record, int32_t field, rw_value value) {
    if (is_shared(record)) {
        record->counted.life.owners--;
        record = rw_record(record->size, record->fields);
        for (int32_t k = 0; k < record->size; k++) {
            if (record->fields[k].kind == RW_COUNTED && record->fields[k].as.counted) {
                rw_retain(record->fields[k].as.counted);
            }
        }
    }
    rw_release_value(record->fields[field]);
    record->fields[field] = value;
    return record;
}

void rw_vacate(rw_array *array, int32_t index) {
    if (!is_shared(array) && rw_covers(array, index, index)) {
        clear(array, (int64_t) index - array->low, 1);
    }
}

void rw_vacate_field(rw_compound *record, int32_t field) {
    if (!is_shared(record)) {
        rw_replace_field(record, field, rw_of_compound(NULL));
    }
}
