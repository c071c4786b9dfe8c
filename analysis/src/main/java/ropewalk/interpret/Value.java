package ropewalk.interpret;

import java.util.List;

/** An immutable SISAL value. Floating-point values are equal if their bits are, and all NaNs are equal. */
public sealed interface Value {
    enum Nil implements Value {
        NIL
    }

    record Bool(boolean value) implements Value {}

    /** One byte, 0 to 255. */
    record Char(int code) implements Value {}

    record Int(int value) implements Value {}

    record Real(float value) implements Value {}

    record DoubleReal(double value) implements Value {}

    /** An array, or a stream, whose lower bound is always 1. */
    record Array(int low, List<Value> elements) implements Value {
        public Array {
            elements = PersistentList.copyOf(elements);
        }

        public int size() {
            return elements.size();
        }

        public int high() {
            return low + size() - 1;
        }
    }

    /** A record's fields in their declared order. */
    record Rec(List<Value> fields) implements Value {
        public Rec {
            fields = List.copyOf(fields);
        }
    }

    /** A union, its tags counted from 0. */
    record Union(int tag, Value payload) implements Value {}
}
