/* Values of any type as bytes. The ranks of a run store scalars alike. */
#include "rw_distribution.h"

enum { ARRAY = RW_COUNTED, COMPOUND };

static void put_byte(rw_bytes *message, int byte) {
    rw_append(message, &(char){(char) byte}, 1);
}

static int32_t take_integer(const char **cursor) {
    *cursor += sizeof(int32_t);
    return rw_as_int(rw_load(RW_INTEGER, *cursor - sizeof(int32_t)));
}

void rw_pack(rw_bytes *message, rw_value value, bool with_elements) {
    RW_CHECK_STACK();
    if (value.kind != RW_COUNTED) {
        put_byte(message, value.kind);
        rw_append(message, &value.as, rw_width(value.kind));
    } else if (((rw_counted *) value.as.counted)->is_array) {
        const rw_array *array = rw_as_array(value);
        put_byte(message, ARRAY);
        put_byte(message, array->kind);
        rw_append(message, (int32_t[]){array->low, rw_size(array)}, 2 * sizeof(int32_t));
        for (int64_t k = 0; array->kind == RW_COUNTED && k < array->size; k++) {
            rw_pack(message, rw_of_array(rw_child(array, array->low + k)), with_elements);
        }
        if (array->kind != RW_COUNTED && with_elements) {
            rw_append(message, rw_elements(array), array->size * rw_width(array->kind));
        }
    } else {
        const rw_compound *compound = rw_as_compound(value);
        put_byte(message, COMPOUND);
        rw_append(message, (int32_t[]){compound->tag, compound->size}, 2 * sizeof(int32_t));
        for (int32_t k = 0; k < compound->size; k++) {
            rw_pack(message, compound->fields[k], with_elements);
        }
    }
}

static rw_array *unpack_array(const char **cursor, bool with_elements) {
    rw_kind kind = (rw_kind) *(*cursor)++;
    int32_t low = take_integer(cursor), size = take_integer(cursor);
    rw_array *array = rw_new_array(kind, low, size, kind == RW_COUNTED || with_elements ? size : 0);
    for (int64_t k = 0; kind == RW_COUNTED && k < size; k++) {
        ((void **) array->data)[k] = rw_unpack(cursor, with_elements).as.counted;
    }
    if (kind != RW_COUNTED) {
        memcpy(array->data, *cursor, array->capacity * rw_width(kind));
        *cursor += array->capacity * rw_width(kind);
    }
    return array;
}

rw_value rw_unpack(const char **cursor, bool with_elements) {
    RW_CHECK_STACK();
    int form = *(*cursor)++;
    if (form == ARRAY) {
        return rw_of_array(unpack_array(cursor, with_elements));
    } else if (form == COMPOUND) {
        int32_t tag = take_integer(cursor);
        rw_compound *compound = rw_new_compound(tag, take_integer(cursor));
        for (int32_t k = 0; k < compound->size; k++) {
            compound->fields[k] = rw_unpack(cursor, with_elements);
        }
        return rw_of_compound(compound);
    }
    rw_value scalar = rw_load((rw_kind) form, *cursor);
    *cursor += rw_width(scalar.kind);
    return scalar;
}
