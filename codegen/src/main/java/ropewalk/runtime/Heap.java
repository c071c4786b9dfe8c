package ropewalk.runtime;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;

/** One rank's storage. It counts the bytes of live arrays and hands the buffers of dead ones out again. */
public final class Heap {
    /** A smaller buffer is quicker to make than to find. */
    private static final int SMALLEST_SPARE_BYTES = 128;
    /** Takes the place of a dead array's buffer, so that using it fails instead of reading another's elements. */
    private static final Object DEAD = new Object();

    /** The buffers of dead arrays of one kind and length. */
    private record Shelf(Kind kind, int length, Deque<Object> buffers) {}

    private final Map<Kind, Map<Integer, Shelf>> spares = new EnumMap<>(Kind.class);

    private final Deque<Counted> dying = new ArrayDeque<>();
    /** Loops ask for the same shape again and again. */
    private Shelf recent = new Shelf(Kind.COUNTED, 0, new ArrayDeque<>());

    private long liveBytes;
    private long peakBytes;
    private long spareBytes;
    private long createdBytes;
    private long issuedElements;

    /** A buffer of exactly this length. Scalars in it have arbitrary values; references are null. */
    Object allocate(Kind kind, int length) {
        long bytes = (long) length * kind.bytes();
        liveBytes += bytes;
        peakBytes = Math.max(peakBytes, liveBytes);
        issuedElements += length;
        Object spare = bytes < SMALLEST_SPARE_BYTES ? null : shelf(kind, length).poll();
        if (spare != null) {
            spareBytes -= bytes;
            return spare;
        }
        createdBytes += bytes;
        return kind.newBuffer(length);
    }

    /** Takes back a buffer that nothing refers to any more. The spares never outweigh the peak of live bytes. */
    void free(Kind kind, Object buffer) {
        int length = Kind.lengthOf(buffer);
        long bytes = (long) length * kind.bytes();
        liveBytes -= bytes;
        if (bytes < SMALLEST_SPARE_BYTES) {
            return;
        }
        if (spareBytes + bytes > peakBytes) {
            // So many spares can only be of shapes that the program has stopped asking for.
            spares.clear();
            recent = new Shelf(Kind.COUNTED, 0, new ArrayDeque<>());
            spareBytes = 0;
        }
        shelf(kind, length).push(buffer);
        spareBytes += bytes;
    }

    private Deque<Object> shelf(Kind kind, int length) {
        if (recent.length() != length || recent.kind() != kind) {
            recent = spares.computeIfAbsent(kind, any -> new HashMap<>())
                    .computeIfAbsent(length, any -> new Shelf(kind, length, new ArrayDeque<>()));
        }
        return recent.buffers();
    }

    /** Takes an owner from a value. If that was the last, its parts lose one too, without recursion. */
    public void release(Counted value) {
        if (--value.owners <= 0) {
            for (Counted dead = value; dead != null; dead = dying.poll()) {
                destroy(dead);
            }
        }
    }

    private void destroy(Counted dead) {
        if (dead.owners < 0) {
            throw new IllegalStateException("a value was released by more owners than it had");
        } else if (dead instanceof Compound compound) {
            disown(compound.fields);
        } else if (dead instanceof Array array) {
            if (array.data instanceof Counted[] elements) {
                disown(elements);
            }
            free(array.kind, array.data);
            array.data = DEAD;
        }
    }

    private void disown(Object[] parts) {
        for (Object part : parts) {
            if (part instanceof Counted counted && --counted.owners <= 0) {
                dying.push(counted);
            }
        }
    }

    /** Hands a value to an array that has one owner, in place of any that was at the index. */
    public void set(Array array, int index, Counted value) {
        Counted[] elements = (Counted[]) array.data;
        clear(elements, index - array.origin);
        elements[index - array.origin] = value;
    }

    /** Empties a slot of an array's buffer or of a record, and releases what it held. */
    void clear(Object[] slots, int slot) {
        if (slots[slot] instanceof Counted old) {
            slots[slot] = null;
            release(old);
        }
    }

    long liveBytes() {
        return liveBytes;
    }

    long peakBytes() {
        return peakBytes;
    }

    /** The bytes of all the buffers that had to be made, because no spare one fitted. */
    long createdBytes() {
        return createdBytes;
    }

    /** The total length of the buffers handed out, which bounds the elements copied. */
    long issuedElements() {
        return issuedElements;
    }
}
