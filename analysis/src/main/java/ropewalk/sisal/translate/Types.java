package ropewalk.sisal.translate;

import static ropewalk.types.Type.Scalar.CHARACTER;
import static ropewalk.types.Type.Scalar.INTEGER;

import java.util.List;
import ropewalk.ir.Exprs;
import ropewalk.sisal.draft.Value;
import ropewalk.types.Type;

/** Questions about types that several constructs ask. */
final class Types {
    static final Type STRING = new Type.ArrayOf(CHARACTER);
    static final String NUMBER = "integer, real or double_real";

    private Types() {}

    static boolean isNumber(Type type) {
        return type.equals(INTEGER) || Exprs.isFloating(type);
    }

    static boolean isSequence(Type type) {
        return type instanceof Type.ArrayOf || type instanceof Type.StreamOf;
    }

    /** The types directly inside a type, with back references left as they are. */
    static List<Type> parts(Type type) {
        if (type instanceof Type.ArrayOf array) {
            return List.of(array.declaredElement());
        }
        if (type instanceof Type.StreamOf stream) {
            return List.of(stream.declaredElement());
        }
        return fields(type).stream().map(Type.Field::declaredType).toList();
    }

    /** The fields of a record or the tags of a union. Other types have none. */
    static List<Type.Field> fields(Type type) {
        if (type instanceof Type.RecordOf record) {
            return record.fields();
        }
        return type instanceof Type.UnionOf union ? union.tags() : List.of();
    }

    /** If an editor asks about this name, tells it the fields or tags of the type. */
    static void offerFields(Name name, Type type, Checker checker) {
        if (checker.log().isAsked(name)) {
            fields(type).forEach(checker.log()::offer);
        }
    }

    /** The place of a field or a tag, counted from 0. */
    static int placeOf(Name name, Type type, Checker checker) {
        offerFields(name, type, checker);
        List<String> names = fields(type).stream().map(Type.Field::name).toList();
        for (int place = 0; place < names.size(); place++) {
            if (names.get(place).equalsIgnoreCase(name.text())) {
                checker.log().use(name, fields(type).get(place));
                return place;
            }
        }
        String what = type instanceof Type.RecordOf ? "the record has no field " : "the union has no tag ";
        throw checker.refuse(name.span(), what + name + "; it has " + String.join(", ", names));
    }

    static List<Type> of(List<Value> values) {
        return values.stream().map(Value::type).toList();
    }
}
