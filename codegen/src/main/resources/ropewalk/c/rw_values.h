/* Arrays, records and unions. Each knows how many owners it has, so that its only owner may update it in place.
   A function that makes a value takes over the values that it is given; one that reads a part lends it. */
#ifndef RW_VALUES_H
#define RW_VALUES_H

#include <stdbool.h>
#include <stdint.h>

#include "rw_fault.h"

/* Without these a compiler takes a loop behind many checks to be cold, or its buffers to overlap, and leaves it scalar.
   RW_INDEPENDENT precedes a loop none of whose iterations touches what another stores, and RW_APART a function that
   is just such a loop and needs all the registers. */
#if defined __GNUC__ && __GNUC__ >= 9 && !defined __clang__ && !defined __INTEL_COMPILER
#define RW_LIKELY(test) __builtin_expect_with_probability(test, 1, 0.999)
#define RW_INDEPENDENT _Pragma("GCC ivdep")
#define RW_APART __attribute__((noinline))
#else
#define RW_LIKELY(test) (test)
#define RW_INDEPENDENT
#define RW_APART
#endif

/* How a value is stored. Nil is false; RW_COUNTED is a pointer to an array, a record or a union. */
typedef enum { RW_BOOLEAN, RW_CHARACTER, RW_INTEGER, RW_REAL, RW_DOUBLE, RW_COUNTED } rw_kind;

typedef struct {
    rw_kind kind;
    union {
        bool boolean;
        unsigned char character;
        int32_t integer;
        float real;
        double double_real;
        void *counted;
    } as;
} rw_value;

typedef struct rw_counted {
    union {
        int64_t owners;
        struct rw_counted *next_dead;
    } life;
    bool is_array;
} rw_counted;

/* An array or stream. Element i is data[i - origin]. The buffer may reach beyond the bounds, which leaves room to grow;
   in a row of a distributed array it may cover only the part that this rank holds. */
typedef struct {
    rw_counted counted;
    rw_kind kind;
    int32_t low;
    int64_t size, origin, capacity;
    void *data;
    /* Set on a distributed array, and not on its rows. */
    struct rw_ownership *ownership;
    /* Set on an input whose elements are yet to be fetched. */
    const struct rw_source *source;
} rw_array;

/* A record, or a union with its payload as the one field. */
typedef struct {
    rw_counted counted;
    int32_t tag, size;
    rw_value fields[];
} rw_compound;

/* Two arguments: how many values there are, and where. */
#define RW_VALUES(...) (int32_t) (sizeof((rw_value[]){__VA_ARGS__}) / sizeof(rw_value)), (rw_value[]){__VA_ARGS__}

static inline void rw_retain(void *value) {
    ((rw_counted *) value)->life.owners++;
}

/* Takes the last owner from a value, and one from each of its parts. */
void rw_destroy(rw_counted *value);

/* Takes an owner from a value, which may be null. */
static inline void rw_release(void *value) {
    rw_counted *counted = value;
    if (counted && counted->life.owners > 1) {
        counted->life.owners--;
    } else if (counted) {
        rw_destroy(counted);
    }
}

/* Reading */

static inline int32_t rw_low(const rw_array *array) { return array->low; }
static inline int32_t rw_high(const rw_array *array) { return (int32_t) (array->low + array->size - 1); }
static inline int32_t rw_size(const rw_array *array) { return (int32_t) array->size; }
static inline int32_t rw_origin(const rw_array *array) { return (int32_t) array->origin; }
static inline int32_t rw_tag(const rw_compound *value) { return value->tag; }
static inline rw_value rw_field(const rw_compound *record, int32_t field) { return record->fields[field]; }
static inline rw_value rw_payload(const rw_compound *value) { return value->fields[0]; }

/* Where an element is in the buffer. Bounds wrap as integers do. */
static inline int64_t rw_slot(const rw_array *array, int32_t index) {
    return ((uint32_t) index - (uint32_t) array->low) + (array->low - array->origin);
}

RW_NO_RETURN void rw_outside(const rw_array *array, int32_t index, const char *position);

static inline int64_t rw_checked_slot(const rw_array *array, int32_t index, const char *position) {
    if ((uint32_t) index - (uint32_t) array->low >= array->size) {
        rw_outside(array, index, position);
    }
    return rw_slot(array, index);
}

/* Whether first..last has indices, and the array holds an element at each of them plus the offset. */
static inline bool rw_covers_shifted(const rw_array *array, int64_t first, int64_t last, int64_t offset) {
    return RW_LIKELY(first <= last) && RW_LIKELY(array->low <= first + offset)
            && RW_LIKELY(last + offset < array->low + array->size)
        && RW_LIKELY(array->origin <= first + offset) && RW_LIKELY(last + offset < array->origin + array->capacity);
}

static inline bool rw_covers(const rw_array *array, int64_t first, int64_t last) {
    return rw_covers_shifted(array, first, last, 0);
}

extern rw_array rw_nothing;

/* A row, or one that covers nothing if the array holds none at the index. */
static inline rw_array *rw_peek(const rw_array *array, int32_t index) {
    rw_array *row = rw_covers(array, index, index) ? ((void **) array->data)[index - array->origin] : 0;
    return row ? row : &rw_nothing;
}

/* For each type: rw_of_float and rw_as_float wrap and unwrap, rw_get_float reads an element, and rw_set_float writes
   one, known to be within bounds, of an array that has one owner. */
#define RW_ACCESSORS(name, type, stored, KIND, member, let_go)                                       \
    static inline rw_value rw_of_##name(type plain) { return (rw_value){KIND, {.member = plain}}; }  \
    static inline type rw_as_##name(rw_value value) { return value.as.member; }                      \
    static inline type rw_get_##name(const rw_array *array, int32_t index, const char *position) {   \
        return ((stored *) array->data)[rw_checked_slot(array, index, position)];                    \
    }                                                                                                \
    static inline void rw_set_##name(rw_array *array, int32_t index, type value) {                   \
        stored *slot = (stored *) array->data + rw_slot(array, index);                               \
        let_go;                                                                                      \
        *slot = value;                                                                               \
    }

RW_ACCESSORS(bool, bool, bool, RW_BOOLEAN, boolean, )
RW_ACCESSORS(char, unsigned char, unsigned char, RW_CHARACTER, character, )
RW_ACCESSORS(int, int32_t, int32_t, RW_INTEGER, integer, )
RW_ACCESSORS(float, float, float, RW_REAL, real, )
RW_ACCESSORS(double, double, double, RW_DOUBLE, double_real, )
RW_ACCESSORS(array, rw_array *, void *, RW_COUNTED, counted, rw_release(*slot))
RW_ACCESSORS(compound, rw_compound *, void *, RW_COUNTED, counted, rw_release(*slot))

static inline void rw_set(rw_array *array, int32_t index, rw_value value) {
    switch (value.kind) {
    case RW_BOOLEAN: rw_set_bool(array, index, value.as.boolean); break;
    case RW_CHARACTER: rw_set_char(array, index, value.as.character); break;
    case RW_INTEGER: rw_set_int(array, index, value.as.integer); break;
    case RW_REAL: rw_set_float(array, index, value.as.real); break;
    case RW_DOUBLE: rw_set_double(array, index, value.as.double_real); break;
    case RW_COUNTED: rw_set_array(array, index, value.as.counted); break;
    }
}

/* The first element of an array of scalars, for the user's C functions. */
const void *rw_elements(const rw_array *array);

/* Copies scalars between places in two arrays' buffers. */
void rw_copy_many(const rw_array *from, int64_t start, rw_array *to, int64_t at, int64_t count);

/* The border of a grid is copied one number at a time, which is not worth a call. */
static inline void rw_copy(const rw_array *from, int64_t start, rw_array *to, int64_t at, int64_t count) {
    if (count == 1 && to->kind == RW_DOUBLE) {
        ((double *) to->data)[at] = ((const double *) from->data)[start];
    } else {
        rw_copy_many(from, start, to, at, count);
    }
}

/* Making */

/* An array whose elements are yet to be set. It is empty, and starts at low, if high is less than low. */
rw_array *rw_allocate(rw_kind kind, int32_t low, int32_t high);
rw_array *rw_empty(rw_kind kind, int32_t low);
rw_array *rw_build(int32_t low, int32_t size, const rw_value *elements);
rw_array *rw_fill(int32_t low, int32_t high, rw_value element, const char *position);
rw_array *rw_characters(const char *text, int64_t length);
rw_compound *rw_record(int32_t size, const rw_value *fields);
rw_compound *rw_union(int32_t tag, rw_value payload);

#define RW_STRING(literal) rw_characters(literal, sizeof literal - 1)

/* Stands for error[T]. */
RW_NO_RETURN rw_value rw_error(const char *position);

/* Updating. Buffers grow by doubling, so adding at either end takes constant time on average. */

rw_array *rw_unshared(rw_array *array);

/* An unshared array with wider bounds, whose new elements are yet to be set. */
rw_array *rw_extended(rw_array *array, int64_t below, int64_t above);

static inline rw_array *rw_replace(rw_array *array, int32_t index, rw_value element, const char *position) {
    rw_checked_slot(array, index, position);
    rw_array *result = array->counted.life.owners == 1 ? array : rw_unshared(array);
    rw_set(result, index, element);
    return result;
}

static inline rw_array *rw_add_high(rw_array *array, rw_value element) {
    rw_array *result = rw_extended(array, 0, 1);
    rw_set(result, rw_high(result), element);
    return result;
}

static inline rw_array *rw_add_low(rw_array *array, rw_value element) {
    rw_array *result = rw_extended(array, 1, 0);
    rw_set(result, result->low, element);
    return result;
}

rw_array *rw_remove_high(rw_array *array, const char *position);
rw_array *rw_remove_low(rw_array *array, const char *position);
rw_array *rw_rest(rw_array *stream, const char *position);
rw_array *rw_adjust(rw_array *array, int32_t low, int32_t high, const char *position);
rw_array *rw_set_low(rw_array *array, int32_t low);
rw_array *rw_catenate(rw_array *left, rw_array *right);
rw_compound *rw_replace_field(rw_compound *record, int32_t field, rw_value value);

/* These let go of a part that is about to be replaced, so that it can itself be updated in place. */
void rw_vacate(rw_array *array, int32_t index);
void rw_vacate_field(rw_compound *record, int32_t field);

/* The storage of an array of C, Fortran or the loop language, all zero. */
void *rw_new_dense(int64_t elements, int64_t width);
void rw_free_dense(void *storage);

#endif
