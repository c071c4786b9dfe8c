package ropewalk.verify;

import java.util.ArrayList;
import java.util.List;
import ropewalk.interpret.Value;
import ropewalk.runtime.Array;
import ropewalk.runtime.Compound;
import ropewalk.runtime.DeepStack;
import ropewalk.runtime.FibreType;
import ropewalk.runtime.Heap;
import ropewalk.runtime.Outcome;
import ropewalk.runtime.Values;

/** Between the values of generated programs and those of the interpreter, so that FIBRE is written once. */
public final class Conversion {
    private Conversion() {}

    /** A run's results as the interpreter would have returned them. */
    public static List<Value> results(Outcome outcome) {
        return toInterpreter(outcome.results(), outcome.types());
    }

    public static List<Value> toInterpreter(List<Object> values, List<FibreType> types) {
        return DeepStack.call(() -> {
            List<Value> converted = new ArrayList<>();
            for (int i = 0; i < values.size(); i++) {
                converted.add(toInterpreter(values.get(i), types.get(i)));
            }
            return converted;
        });
    }

    public static List<Object> toRuntime(List<Value> values, List<FibreType> types) {
        return DeepStack.call(() -> {
            Heap heap = new Heap();
            List<Object> converted = new ArrayList<>();
            for (int i = 0; i < values.size(); i++) {
                converted.add(toRuntime(values.get(i), types.get(i), heap));
            }
            return converted;
        });
    }

    private static Value toInterpreter(Object value, FibreType type) {
        return switch (type.form()) {
            case BOOLEAN -> new Value.Bool((Boolean) value);
            case CHARACTER -> new Value.Char((Character) value);
            case INTEGER -> new Value.Int((Integer) value);
            case REAL -> new Value.Real((Float) value);
            case DOUBLE_REAL -> new Value.DoubleReal((Double) value);
            case NULL -> Value.Nil.NIL;
            case ARRAY, STREAM -> {
                Array array = (Array) value;
                List<Value> elements = new ArrayList<>(array.size());
                for (int i = 0; i < array.size(); i++) {
                    elements.add(toInterpreter(Values.element(array, i), type.element()));
                }
                yield new Value.Array(type.form() == FibreType.Form.STREAM ? 1 : array.low(), elements);
            }
            case RECORD -> {
                List<Value> fields = new ArrayList<>();
                for (int i = 0; i < type.parts().size(); i++) {
                    fields.add(toInterpreter(Values.field((Compound) value, i), type.part(i)));
                }
                yield new Value.Rec(fields);
            }
            case UNION -> {
                int tag = Values.tag((Compound) value);
                yield new Value.Union(tag, toInterpreter(Values.field((Compound) value, 0), type.part(tag)));
            }
        };
    }

    private static Object toRuntime(Value value, FibreType type, Heap heap) {
        return switch (type.form()) {
            case BOOLEAN -> ((Value.Bool) value).value();
            case CHARACTER -> (char) ((Value.Char) value).code();
            case INTEGER -> ((Value.Int) value).value();
            case REAL -> ((Value.Real) value).value();
            case DOUBLE_REAL -> ((Value.DoubleReal) value).value();
            case NULL -> false;
            case ARRAY, STREAM -> {
                Value.Array array = (Value.Array) value;
                List<Object> elements = new ArrayList<>(array.size());
                for (Value element : array.elements()) {
                    elements.add(toRuntime(element, type.element(), heap));
                }
                yield Values.array(heap, type.element().kind(), array.low(), elements);
            }
            case RECORD -> {
                List<Object> fields = new ArrayList<>();
                for (Value field : ((Value.Rec) value).fields()) {
                    fields.add(toRuntime(field, type.part(fields.size()), heap));
                }
                yield Values.compound(0, fields);
            }
            case UNION -> {
                Value.Union union = (Value.Union) value;
                yield Values.compound(union.tag(), List.of(toRuntime(union.payload(), type.part(union.tag()), heap)));
            }
        };
    }
}
