/* The operations on scalars that can fault, or that C leaves undefined for some operands. Integers wrap at 32 bits. */
#ifndef RW_ARITHMETIC_H
#define RW_ARITHMETIC_H

#include <stdbool.h>
#include <stdint.h>

#include "rw_fault.h"

#define RW_UNARY(name) double name(double); float name##f(float);
#define RW_BINARY(name) double name(double, double); float name##f(float, float);
RW_UNARY(sqrt) RW_UNARY(cbrt) RW_UNARY(exp) RW_UNARY(exp2) RW_UNARY(expm1)
RW_UNARY(log) RW_UNARY(log2) RW_UNARY(log10) RW_UNARY(log1p)
RW_UNARY(sin) RW_UNARY(cos) RW_UNARY(tan) RW_UNARY(asin) RW_UNARY(acos) RW_UNARY(atan)
RW_UNARY(sinh) RW_UNARY(cosh) RW_UNARY(tanh)
RW_UNARY(fabs) RW_UNARY(floor) RW_UNARY(ceil) RW_UNARY(trunc) RW_UNARY(round) RW_UNARY(rint)
RW_BINARY(pow) RW_BINARY(atan2) RW_BINARY(hypot) RW_BINARY(fmod) RW_BINARY(fmin) RW_BINARY(fmax) RW_BINARY(copysign)

#define RW_INFINITY (1.0f / 0.0f)
#define RW_NAN (0.0f / 0.0f)

/* Rounds down; the divisor is positive. */
static inline int64_t rw_floor_divide_long(int64_t dividend, int64_t divisor) {
    return dividend / divisor - (dividend % divisor < 0);
}

static inline int32_t rw_floor_divide(int32_t dividend, int32_t divisor) {
    return dividend / divisor - (dividend % divisor < 0);
}

/* The operations that int32_t and int64_t both have. A remainder takes the sign of the divisor. */
#define RW_INTEGER_OPERATIONS(suffix, type)                                                        \
    static inline type rw_divide##suffix(type dividend, type divisor, const char *position) {      \
        if (divisor == 0) {                                                                        \
            rw_fault(position, "integer division by zero: %lld / 0", (long long) dividend);        \
        }                                                                                          \
        return divisor == -1 ? -dividend : dividend / divisor;                                     \
    }                                                                                              \
    static inline type rw_floor_mod##suffix(type dividend, type divisor) {                         \
        type rest = divisor == -1 ? 0 : dividend % divisor;                                        \
        return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;                   \
    }                                                                                              \
    static inline type rw_mod##suffix(type dividend, type divisor, const char *position) {         \
        if (divisor == 0) {                                                                        \
            rw_fault(position, "mod by zero: mod(%lld, 0)", (long long) dividend);                 \
        }                                                                                          \
        return rw_floor_mod##suffix(dividend, divisor);                                            \
    }                                                                                              \
    static inline type rw_remainder##suffix(type dividend, type divisor, const char *position) {   \
        return dividend - rw_divide##suffix(dividend, divisor, position) * divisor;                \
    }                                                                                              \
    static inline type rw_abs##suffix(type a) { return a < 0 ? -a : a; }                           \
    static inline type rw_min##suffix(type a, type b) { return a < b ? a : b; }                    \
    static inline type rw_max##suffix(type a, type b) { return a > b ? a : b; }

RW_INTEGER_OPERATIONS(, int32_t)
RW_INTEGER_OPERATIONS(_long, int64_t)

/* NaN spreads, and -0 is less than 0. */
#define RW_EXTREMES(type)                                                       \
    static inline type rw_min_##type(type a, type b) {                          \
        return a < b ? a : b < a ? b : a != b ? a + b : copysign(1, a) < 0 ? a : b; \
    }                                                                           \
    static inline type rw_max_##type(type a, type b) {                          \
        return a > b ? a : b > a ? b : a != b ? a + b : copysign(1, a) > 0 ? a : b; \
    }

RW_EXTREMES(float)
RW_EXTREMES(double)

/* A real as an integer, in the order of rw_max. A compiler finds the greatest of many integers in vector instructions. */
#define RW_ORDINALS(type, integer, LARGEST)                                            \
    static inline integer rw_ordinal_##type(type real) {                               \
        integer bits = ((union { type real; integer bits; }){.real = real}).bits;      \
        return (bits & LARGEST) ^ -(integer) ((bits < 0) & (real == real));            \
    }                                                                                  \
    static inline type rw_from_ordinal_##type(integer ordinal) {                       \
        integer bits = ordinal < 0 ? ordinal ^ LARGEST : ordinal;                      \
        return ((union { type real; integer bits; }){.bits = bits}).real;              \
    }

RW_ORDINALS(float, int32_t, INT32_MAX)
RW_ORDINALS(double, int64_t, INT64_MAX)

/* Truncates, and saturates; NaN gives 0. */
static inline int32_t rw_truncate(double value) {
    return value >= INT32_MAX ? INT32_MAX : value <= INT32_MIN ? INT32_MIN : value == value ? (int32_t) value : 0;
}

/* A shift counts modulo 32. */
static inline int32_t rw_shift_left(int32_t value, int32_t count) {
    return (int32_t) ((uint32_t) value << (count & 31));
}

static inline int32_t rw_shift_right(int32_t value, int32_t count) {
    return value >> (count & 31);
}

static inline int64_t rw_shift_left_long(int64_t value, int64_t count) {
    return (int64_t) ((uint64_t) value << (count & 63));
}

static inline int64_t rw_shift_right_long(int64_t value, int64_t count) {
    return value >> (count & 63);
}

/* Stands round an operand where a compiler would otherwise warn that it can foresee the result. */
static inline int32_t rw_int(int32_t value) {
    return value;
}

/* Wraps as repeated multiplication does. A negative power is 1 divided by the positive one, truncated. */
static inline int64_t rw_power_long(int64_t base, int64_t exponent, const char *position) {
    if (exponent < 0 && base == 0) {
        rw_fault(position, "integer division by zero: exp(0, %lld)", (long long) exponent);
    } else if (exponent < 0 && base != 1 && base != -1) {
        return 0;
    }
    int64_t result = 1;
    for (uint64_t bits = (uint64_t) exponent; bits != 0; bits >>= 1, base *= base) {
        result *= bits & 1 ? base : 1;
    }
    return result;
}

static inline int32_t rw_power(int32_t base, int32_t exponent, const char *position) {
    return (int32_t) rw_power_long(base, exponent, position);
}

/* Faults unless an array of the input has as many elements as its declaration says. */
static inline void rw_fit(long long size, long long extent, const char *position) {
    if (size != extent) {
        rw_fault(position, "the input has %lld elements where this array needs %lld", size, extent);
    }
}

/* Faults unless the two ranges of a dot are equally long. */
static inline void rw_require_same_length(int64_t low, int64_t high, int64_t other_low, int64_t other_high,
                                          const char *position) {
    long long length = rw_max_long(0, high - low + 1);
    long long other = rw_max_long(0, other_high - other_low + 1);
    if (length != other) {
        rw_fault(position, "the generators of a dot have different lengths: %lld and %lld", length, other);
    }
}

#endif
