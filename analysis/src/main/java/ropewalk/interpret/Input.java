package ropewalk.interpret;

import java.util.List;

/** Where a node finds an operand. A frame has a slot for every value of one call, in all its nested graphs. */
sealed interface Input {
    Value in(Value[] frame);

    record Constant(Value value) implements Input {
        @Override
        public Value in(Value[] frame) {
            return value;
        }
    }

    record Slot(int index) implements Input {
        @Override
        public Value in(Value[] frame) {
            return frame[index];
        }

        void set(Value[] frame, Value value) {
            frame[index] = value;
        }
    }

    default int integer(Value[] frame) {
        return ((Value.Int) in(frame)).value();
    }

    default boolean isTrue(Value[] frame) {
        return ((Value.Bool) in(frame)).value();
    }

    static Value[] read(List<Input> inputs, Value[] frame) {
        Value[] values = new Value[inputs.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = inputs.get(i).in(frame);
        }
        return values;
    }

    static void write(List<Slot> slots, Value[] frame, Value[] values) {
        for (int i = 0; i < values.length; i++) {
            slots.get(i).set(frame, values[i]);
        }
    }
}
