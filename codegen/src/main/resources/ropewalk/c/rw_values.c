/* Makes values, and frees them. */
#include "rw_distribution.h"

rw_array rw_nothing = {.counted = {{1}, true}, .kind = RW_COUNTED, .low = 1, .origin = 1};

rw_array *rw_new_array(rw_kind kind, int32_t low, int64_t size, int64_t capacity) {
    if (size > RW_LONGEST || capacity > RW_LONGEST) {
        rw_fault(NULL, "out of memory (an array of %lld elements)", (long long) rw_max_long(size, capacity));
    }
    rw_array *array = rw_new_small(sizeof *array);
    *array = (rw_array){{{1}, true}, kind, low, size, low, capacity, rw_new_buffer(kind, capacity), NULL, NULL};
    return array;
}

rw_compound *rw_new_compound(int32_t tag, int32_t size) {
    rw_compound *compound = rw_new(sizeof *compound + size * sizeof(rw_value));
    compound->counted = (rw_counted){{1}, false};
    compound->tag = tag;
    compound->size = size;
    return compound;
}

/* Takes an owner from a value, and returns the list of the dead, with that value in front if it had no other. */
static rw_counted *disown(rw_counted *value, rw_counted *dead) {
    if (!value || --value->life.owners > 0) {
        return dead;
    }
    value->life.next_dead = dead;
    return value;
}

/* It does not recurse, since a list may be longer than the stack is deep. */
void rw_destroy(rw_counted *value) {
    rw_counted *dead = disown(value, NULL);
    while (dead) {
        rw_counted *first = dead;
        dead = first->life.next_dead;
        if (first->is_array) {
            rw_array *array = (rw_array *) first;
            for (int64_t k = 0; array->kind == RW_COUNTED && k < array->capacity; k++) {
                dead = disown(((void **) array->data)[k], dead);
            }
            rw_free_buffer(array->data, array->kind, array->capacity);
            if (array->ownership) {
                rw_free_ownership(array->ownership);
            }
            rw_free_small(array, sizeof *array);
        } else {
            rw_compound *compound = (rw_compound *) first;
            for (int32_t k = 0; k < compound->size; k++) {
                dead = compound->fields[k].kind == RW_COUNTED ? disown(compound->fields[k].as.counted, dead) : dead;
            }
            rw_free(compound);
        }
    }
}

void rw_release_value(rw_value value) {
    if (value.kind == RW_COUNTED) {
        rw_release(value.as.counted);
    }
}

void rw_outside(const rw_array *array, int32_t index, const char *position) {
    rw_fault(position, "subscript %d is outside the bounds %d..%d", index, array->low, rw_high(array));
}

rw_value rw_error(const char *position) {
    rw_fault(position, "an error value was reached");
}

const void *rw_elements(const rw_array *array) {
    return rw_address(array, array->low);
}

void rw_copy_many(const rw_array *from, int64_t start, rw_array *to, int64_t at, int64_t count) {
    memmove(rw_address(to, to->origin + at), rw_address(from, from->origin + start), count * rw_width(to->kind));
}

rw_array *rw_allocate(rw_kind kind, int32_t low, int32_t high) {
    int64_t size = rw_max_long(0, (int64_t) high - low + 1);
    return rw_new_array(kind, low, size, size);
}

rw_array *rw_empty(rw_kind kind, int32_t low) {
    return rw_new_array(kind, low, 0, 0);
}

rw_array *rw_build(int32_t low, int32_t size, const rw_value *elements) {
    rw_array *array = rw_new_array(elements[0].kind, low, size, size);
    for (int32_t k = 0; k < size; k++) {
        rw_set(array, low + k, elements[k]);
    }
    return array;
}

rw_array *rw_fill(int32_t low, int32_t high, rw_value element, const char *position) {
    if ((int64_t) high - low >= INT32_MAX) {
        rw_fault(position, "an array with the bounds %d..%d is too large", low, high);
    }
    rw_array *array = rw_allocate(element.kind, low, high);
    int64_t width = rw_width(element.kind), bytes = array->size * width;
    memcpy(array->data, &element.as, rw_min_long(width, bytes));
    for (int64_t done = width; done < bytes; done *= 2) {
        memcpy((char *) array->data + done, array->data, rw_min_long(done, bytes - done));
    }
    if (element.kind == RW_COUNTED) {
        ((rw_counted *) element.as.counted)->life.owners += array->size;
        rw_release(element.as.counted);
    }
    return array;
}

rw_array *rw_characters(const char *text, int64_t length) {
    rw_array *array = rw_new_array(RW_CHARACTER, 1, length, length);
    memcpy(array->data, text, length);
    return array;
}

rw_compound *rw_record(int32_t size, const rw_value *fields) {
    rw_compound *record = rw_new_compound(0, size);
    memcpy(record->fields, fields, size * sizeof(rw_value));
    return record;
}

rw_compound *rw_union(int32_t tag, rw_value payload) {
    rw_compound *value = rw_new_compound(tag, 1);
    value->fields[0] = payload;
    return value;
}
