package ropewalk.runtime;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/** Values of any type as bytes, either whole or as the bounds alone of an array's rows. */
final class Wire {
    private static final List<Kind> KINDS = List.of(Kind.values());
    private static final byte ARRAY = 'A';
    private static final byte COMPOUND = 'R';

    private final boolean withElements;
    private ByteBuffer bytes;

    private Wire(boolean withElements, ByteBuffer bytes) {
        this.withElements = withElements;
        this.bytes = bytes;
    }

    static Wire writer(boolean withElements) {
        return new Wire(withElements, ByteBuffer.allocate(64));
    }

    static Wire reader(boolean withElements, byte[] message) {
        return new Wire(withElements, ByteBuffer.wrap(message));
    }

    byte[] message() {
        return Arrays.copyOf(bytes.array(), bytes.position());
    }

    Wire write(Object value) {
        if (value instanceof Array array) {
            room(10).put(ARRAY)
                    .put((byte) KINDS.indexOf(array.kind))
                    .putInt(array.low)
                    .putInt(array.high);
            writeElements(array);
        } else if (value instanceof Compound compound) {
            room(9).put(COMPOUND).putInt(compound.tag).putInt(compound.fields.length);
            for (Object field : compound.fields) {
                write(field);
            }
        } else if (value instanceof Boolean truth) {
            room(2).put((byte) 'Z').put((byte) (truth ? 1 : 0));
        } else if (value instanceof Character character) {
            room(3).put((byte) 'C').putChar(character);
        } else if (value instanceof Integer number) {
            room(5).put((byte) 'I').putInt(number);
        } else if (value instanceof Float number) {
            room(5).put((byte) 'F').putFloat(number);
        } else {
            room(9).put((byte) 'D').putDouble((Double) value);
        }
        return this;
    }

    private void writeElements(Array array) {
        int end = array.low - array.origin + array.size();
        for (int k = array.low - array.origin; k < end && (withElements || array.kind == Kind.COUNTED); k++) {
            if (array.data instanceof Counted[] parts) {
                write(parts[k]);
            } else {
                put(room(array.kind.bytes()), array, k);
            }
        }
    }

    /** Appends the scalar in one slot of a row. */
    static void put(ByteBuffer buffer, Array row, int slot) {
        switch (row.kind) {
            case BOOLEAN -> buffer.put((byte) (((boolean[]) row.data)[slot] ? 1 : 0));
            case CHARACTER -> buffer.put(((byte[]) row.data)[slot]);
            case INTEGER -> buffer.putInt(row.ints()[slot]);
            case REAL -> buffer.putFloat(row.floats()[slot]);
            case DOUBLE -> buffer.putDouble(row.doubles()[slot]);
            case COUNTED -> throw new IllegalArgumentException("not a row of scalars");
        }
    }

    private ByteBuffer room(int needed) {
        if (bytes.remaining() < needed) {
            if (bytes.capacity() >= 1 << 30) {
                throw new OutOfMemoryError("an input of more than a gigabyte that every rank needs whole");
            }
            bytes = ByteBuffer.allocate(2 * bytes.capacity()).put(bytes.flip());
        }
        return bytes;
    }

    Object read(Rows rows) {
        return switch (bytes.get()) {
            case ARRAY -> readElements(rows.bare(KINDS.get(bytes.get()), bytes.getInt(), bytes.getInt()), rows);
            case COMPOUND -> {
                Compound compound = new Compound(bytes.getInt(), new Object[bytes.getInt()]);
                Arrays.setAll(compound.fields, field -> read(rows));
                yield compound;
            }
            case 'Z' -> Boolean.valueOf(bytes.get() != 0);
            case 'C' -> Character.valueOf(bytes.getChar());
            case 'I' -> Integer.valueOf(bytes.getInt());
            case 'F' -> Float.valueOf(bytes.getFloat());
            default -> Double.valueOf(bytes.getDouble());
        };
    }

    private Array readElements(Array array, Rows rows) {
        if (withElements && array.kind != Kind.COUNTED) {
            rows.hold(array, array.low, array.high);
        }
        for (int k = 0; k < array.capacity; k++) {
            switch (array.kind) {
                case BOOLEAN -> ((boolean[]) array.data)[k] = bytes.get() != 0;
                case CHARACTER -> ((byte[]) array.data)[k] = bytes.get();
                case INTEGER -> array.ints()[k] = bytes.getInt();
                case REAL -> array.floats()[k] = bytes.getFloat();
                case DOUBLE -> array.doubles()[k] = bytes.getDouble();
                case COUNTED -> ((Counted[]) array.data)[k] = (Counted) read(rows);
            }
        }
        return array;
    }
}
