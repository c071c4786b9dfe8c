package ropewalk.ir;

import java.util.List;
import ropewalk.types.Type;

/**
 * The operations that every target provides. The operands' types select the arithmetic. Streams are arrays that start
 * at 1. Fields and tags are given as constants, counted from 0.
 */
public enum Primitive implements Operation {
    ADD,
    SUBTRACT,
    MULTIPLY,
    /** Truncates integers toward zero, and faults on an integer divisor of zero. */
    DIVIDE,
    /** Takes the sign of the divisor, and faults on a divisor of zero. */
    MODULO,
    /** Takes the sign of the dividend, as C's % does, and faults on a divisor of zero. */
    REMAINDER,
    /** Integer division by a positive constant, rounded down. */
    FLOOR_DIVIDE,
    /** (base, exponent), of the base's type. */
    POWER,
    NEGATE,
    ABSOLUTE,
    MINIMUM,
    MAXIMUM,
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_EQUAL,
    NOT,
    /** Evaluates both operands, as does {@link #OR}. */
    AND,
    OR,
    /** (condition, then, else), evaluating only the chosen one. */
    CHOOSE,
    /** Converts between numeric types as a cast does in C and Java. A character keeps the low eight bits. */
    CAST,
    /** A real rounded down to an integer. */
    FLOOR,
    /** The floor of a real plus one half. */
    ROUND,

    SQRT,
    SIN,
    COS,
    TAN,
    ASIN,
    ACOS,
    ATAN,
    ATAN2,
    LOG,
    LOG10,
    EXP,
    BIT_AND,
    BIT_OR,
    BIT_XOR,
    BIT_NOT,
    SHIFT_LEFT,
    /** Keeps the sign. */
    SHIFT_RIGHT,

    /** (array, index), faulting when the index is outside the bounds. */
    ELEMENT,
    LOWER_BOUND,
    UPPER_BOUND,
    SIZE,
    /** (low, elements...). */
    BUILD,
    /** (low, high, element). */
    FILL,
    /** (low, high): an array whose elements are yet to be stored. */
    ALLOCATE,
    /** (array, index, element). */
    REPLACE,
    ADD_HIGH,
    ADD_LOW,
    REMOVE_HIGH,
    /** The other elements keep their indices, but the rest of a stream starts at 1 again. */
    REMOVE_LOW,
    /** (array, low, high): the part between the bounds. */
    ADJUST,
    /** (array, low): the same elements, numbered from low. */
    SET_LOWER,
    CATENATE,

    /** (dense array, subscripts...): one element, with the subscripts in the order and range that the source gives them. */
    CELL,
    /** (cell, value): stores the value, narrowed to what the array holds. Its type is the null type. */
    WRITE,

    /** (fields...). */
    RECORD,
    /** (record, field). */
    FIELD,
    /** (record, field, value). */
    REPLACE_FIELD,
    /** (tag, payload). */
    UNION,
    TAG,
    /** What a union holds. Its tag must be one of the result's type. */
    PAYLOAD,

    /** Faults. It has no operands, and any type. */
    ERROR,
    /** (low, high, low, high): faults unless the two ranges of a dot are equally long. */
    SAME_LENGTH,

    /** The handle of the running rank, of class {@code Rank}. */
    RANK,

    // The rest appear only once code generation has begun.

    /** (array, low, high, offset): whether low..high has indices, and the array holds each of them plus the offset. */
    COVERS,
    /** (array, index): a row, or one that covers nothing if the array does not hold it. */
    PEEK,
    /** The storage of an array of numbers, which lasts as long as the array does. */
    BUFFER,
    /** The index of the array element that is first in its buffer. */
    ORIGIN,
    /** (length): a buffer of zeros that belongs to no array. */
    NEW_BUFFER,
    FREE_BUFFER,
    /** (size, extent): faults unless an array of the input has the extent that is declared. */
    FIT,
    /** (buffer, index), known to be within it. */
    LOAD,
    /**
     * (scratch, buffer, shift, low, high): a buffer with element k + shift at k, for k in low..high. It lasts until the
     * scratch buffer of that number is used again.
     */
    SHIFTED,
    /** (source buffer, start, target buffer, start, count). */
    COPY,
    /** A real as an integer of its width, in the order of {@link #MAXIMUM}: -0 is below 0, and NaN above all. */
    ORDINAL,
    /** The real that has an ordinal. */
    FROM_ORDINAL,
    /** Adds an owner to a value. */
    RETAIN,
    /** Takes an owner from a value. */
    RELEASE,
    /** (array or record, index): if it has one owner, releases an element that is about to be replaced. */
    VACATE;

    /** Whether applying this to the operands can fault, or is valid only under a test that came before. */
    public boolean canFault(List<Expr> operands) {
        return switch (this) {
            case DIVIDE, MODULO, REMAINDER ->
                Exprs.isIntegral(operands.get(1).type())
                        && Exprs.valueOf(operands.get(1)).orElse(0) == 0;
            case POWER ->
                operands.get(0).type() == Type.Scalar.INTEGER
                        && Exprs.valueOf(operands.get(1)).orElse(-1) < 0;
            case ELEMENT, REPLACE, REMOVE_HIGH, REMOVE_LOW, ADJUST, ERROR, SAME_LENGTH -> true;
            case PAYLOAD, BUFFER, LOAD, CELL, NEW_BUFFER, FIT -> true;
            default -> false;
        };
    }

    /** Whether this changes storage or its owners. */
    public boolean hasEffect() {
        return switch (this) {
            case WRITE, SHIFTED, COPY, RETAIN, RELEASE, VACATE, NEW_BUFFER, FREE_BUFFER -> true;
            default -> false;
        };
    }

    /** Whether the result is a new value, which takes over the arrays, records and unions among the operands. */
    public boolean constructs() {
        return switch (this) {
            case BUILD, FILL, ALLOCATE, RECORD, UNION, ERROR -> true;
            case REPLACE, ADD_HIGH, ADD_LOW, REMOVE_HIGH, REMOVE_LOW, ADJUST, SET_LOWER, CATENATE, REPLACE_FIELD ->
                true;
            default -> false;
        };
    }
}
