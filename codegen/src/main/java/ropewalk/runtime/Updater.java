package ropewalk.runtime;

/**
 * Makes changed versions of arrays and records. Each operation takes over the values that it is given, and works in
 * place on one that has no other owner. Buffers grow by doubling, so adding at either end takes constant time on average.
 */
public final class Updater {
    private final Heap heap;

    public Updater(Heap heap) {
        this.heap = heap;
    }

    public Array replace(Array array, int index, boolean value, String position) {
        Array result = replaceable(array, index, position);
        result.set(index, value);
        return result;
    }

    public Array replace(Array array, int index, char value, String position) {
        Array result = replaceable(array, index, position);
        result.set(index, value);
        return result;
    }

    public Array replace(Array array, int index, int value, String position) {
        Array result = replaceable(array, index, position);
        result.set(index, value);
        return result;
    }

    public Array replace(Array array, int index, float value, String position) {
        Array result = replaceable(array, index, position);
        result.set(index, value);
        return result;
    }

    public Array replace(Array array, int index, double value, String position) {
        Array result = replaceable(array, index, position);
        result.set(index, value);
        return result;
    }

    public Array replace(Array array, int index, Counted value, String position) {
        Array result = replaceable(array, index, position);
        heap.set(result, index, value);
        return result;
    }

    public Array addHigh(Array array, boolean value) {
        Array result = extended(array, 0, 1);
        result.set(result.high, value);
        return result;
    }

    public Array addHigh(Array array, char value) {
        Array result = extended(array, 0, 1);
        result.set(result.high, value);
        return result;
    }

    public Array addHigh(Array array, int value) {
        Array result = extended(array, 0, 1);
        result.set(result.high, value);
        return result;
    }

    public Array addHigh(Array array, float value) {
        Array result = extended(array, 0, 1);
        result.set(result.high, value);
        return result;
    }

    public Array addHigh(Array array, double value) {
        Array result = extended(array, 0, 1);
        result.set(result.high, value);
        return result;
    }

    public Array addHigh(Array array, Counted value) {
        Array result = extended(array, 0, 1);
        heap.set(result, result.high, value);
        return result;
    }

    public Array addLow(Array array, boolean value) {
        Array result = extended(array, 1, 0);
        result.set(result.low, value);
        return result;
    }

    public Array addLow(Array array, char value) {
        Array result = extended(array, 1, 0);
        result.set(result.low, value);
        return result;
    }

    public Array addLow(Array array, int value) {
        Array result = extended(array, 1, 0);
        result.set(result.low, value);
        return result;
    }

    public Array addLow(Array array, float value) {
        Array result = extended(array, 1, 0);
        result.set(result.low, value);
        return result;
    }

    public Array addLow(Array array, double value) {
        Array result = extended(array, 1, 0);
        result.set(result.low, value);
        return result;
    }

    public Array addLow(Array array, Counted value) {
        Array result = extended(array, 1, 0);
        heap.set(result, result.low, value);
        return result;
    }

    public Array removeHigh(Array array, String position) {
        requireElements(array, "array_remh of an empty array", position);
        return part(array, 0, array.size() - 1);
    }

    public Array removeLow(Array array, String position) {
        requireElements(array, "array_reml of an empty array", position);
        return part(array, 1, array.size() - 1);
    }

    public Array rest(Array stream, String position) {
        requireElements(stream, "stream_rest of an empty stream", position);
        return setLow(part(stream, 1, stream.size() - 1), 1);
    }

    public Array adjust(Array array, int low, int high, String position) {
        if (high < low) {
            return setLow(part(array, 0, 0), low);
        }
        if (low < array.low || high > array.high) {
            throw new Fault(
                    position,
                    "array_adjust to " + low + ".." + high + " is outside the bounds " + array.low + ".." + array.high);
        }
        return part(array, low - array.low, high - low + 1);
    }

    public Array setLow(Array array, int low) {
        int shift = low - array.low;
        if (shift == 0) {
            return array;
        }
        Array result = unshared(array);
        result.low += shift;
        result.high += shift;
        result.origin += shift;
        return result;
    }

    /** Copies the shorter part into the longer, where the longer may be changed. */
    public Array catenate(Array left, Array right) {
        int leftSize = left.size();
        int rightSize = right.size();
        if (rightSize == 0) {
            heap.release(right);
            return left;
        } else if (right.owners == 1 && (left.owners > 1 || leftSize < rightSize)) {
            Array result = setLow(extended(right, leftSize, 0), left.low);
            copy(left, 0, leftSize, result.data, result.low - result.origin);
            heap.release(left);
            return result;
        }
        Array result = extended(left, 0, rightSize);
        copy(right, 0, rightSize, result.data, result.low - result.origin + leftSize);
        heap.release(right);
        return result;
    }

    public Compound replace(Compound record, int field, Object value) {
        Compound result = record;
        if (record.owners > 1) {
            result = new Compound(record.tag, record.fields.clone());
            retainAll(result.fields, 0, result.fields.length);
            record.owners--;
        }
        heap.clear(result.fields, field);
        result.fields[field] = value;
        return result;
    }

    /** Lets go of an element that is about to be replaced, so that it can itself be updated in place. */
    public void vacate(Array array, int index) {
        if (array.owners == 1 && array.covers(index, index)) {
            heap.clear((Counted[]) array.data, index - array.origin);
        }
    }

    public void vacate(Compound record, int field) {
        if (record.owners == 1) {
            heap.clear(record.fields, field);
        }
    }

    private static void requireElements(Array array, String complaint, String position) {
        if (array.size() == 0) {
            throw new Fault(position, complaint);
        }
    }

    private Array replaceable(Array array, int index, String position) {
        array.slot(index, position);
        return unshared(array);
    }

    private Array unshared(Array array) {
        return array.owners == 1 ? array : moved(array, 0, array.size(), 0, 0);
    }

    /** The elements that follow the first {@code skip}, under the same indices. */
    private Array part(Array array, int skip, int size) {
        if (array.owners > 1) {
            return moved(array, skip, size, 0, 0);
        }
        if (array.data instanceof Counted[] elements) {
            int first = array.low - array.origin;
            for (int k = 0; k < skip; k++) {
                heap.clear(elements, first + k);
            }
            for (int k = skip + size; k < array.size(); k++) {
                heap.clear(elements, first + k);
            }
        }
        array.low += skip;
        array.high = array.low + size - 1;
        return array;
    }

    /** An unshared array with wider bounds, whose new elements are yet to be set. */
    private Array extended(Array array, int below, int above) {
        int size = array.size();
        int roomBelow = array.low - array.origin;
        int roomAbove = array.capacity - roomBelow - size;
        Array result = array;
        if (array.owners > 1) {
            result = moved(array, 0, size, below, above);
        } else if (roomBelow < below || roomAbove < above) {
            // Room at the other end is kept, lest growing at both ends in turn move the array every time.
            long spare = Math.min(Math.max(size, 4), (Integer.MAX_VALUE - (long) size) / 4);
            result = moved(
                    array,
                    0,
                    size,
                    below > 0 ? below + spare : Math.min(roomBelow, spare),
                    above > 0 ? above + spare : Math.min(roomAbove, spare));
        }
        result.low -= below;
        result.high += above;
        return result;
    }

    /** Gives up an array for a new one of some of its elements, with room around them. */
    private Array moved(Array array, int skip, int size, long roomBelow, long roomAbove) {
        Object buffer = heap.allocate(array.kind, ArrayBuilder.length(roomBelow + size + roomAbove));
        copy(array, skip, size, buffer, (int) roomBelow);
        int low = array.low + skip;
        heap.release(array);
        return new Array(array.kind, low, low + size - 1, low - (int) roomBelow, buffer);
    }

    private static void copy(Array from, int skip, int size, Object buffer, int at) {
        System.arraycopy(from.data, from.low - from.origin + skip, buffer, at, size);
        if (buffer instanceof Counted[] elements) {
            retainAll(elements, at, size);
        }
    }

    private static void retainAll(Object[] slots, int from, int count) {
        for (int k = from; k < from + count; k++) {
            if (slots[k] instanceof Counted counted) {
                counted.retain();
            }
        }
    }
}
