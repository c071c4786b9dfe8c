package ropewalk.verify;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import ropewalk.ir.Expr;
import ropewalk.ir.Routine;
import ropewalk.ir.Variable;
import ropewalk.types.Type;
import ropewalk.types.TypeText;

/**
 * Describes an entry function to the FIBRE reader, in the text that {@link ropewalk.runtime.Signature} parses:
 *
 * <pre>n: integer, list: #1=union[end: null; more: record[head: real; tail: #1]] returns array[real]</pre>
 *
 * The text holds no character that a Java or C string would have to escape.
 */
public final class SignatureText {
    private final Set<Type> visited = new HashSet<>();
    private final Set<Type> referredBackTo = new HashSet<>();
    private final List<Type> labelled = new ArrayList<>();

    private SignatureText() {}

    public static String of(List<String> parameterNames, Type.Signature signature) {
        SignatureText writer = new SignatureText();
        signature.parameters().forEach(writer::findBackReferences);
        signature.results().forEach(writer::findBackReferences);
        StringJoiner parameters = new StringJoiner(", ", "", " ").setEmptyValue("");
        for (int i = 0; i < signature.parameters().size(); i++) {
            String name = i < parameterNames.size() ? parameterNames.get(i) : "";
            parameters.add(
                    word(name) + ": " + writer.text(signature.parameters().get(i)));
        }
        StringJoiner results = new StringJoiner(", ");
        signature.results().forEach(result -> results.add(writer.text(result)));
        return parameters + "returns " + results;
    }

    /** The text for an entry, in pieces that each fit on a line of generated code. */
    public static List<String> pieces(Routine entry) {
        String whole = of(
                entry.parameters().stream().map(Variable::name).toList(),
                new Type.Signature(
                        entry.parameters().stream().map(Variable::type).toList(),
                        entry.results().stream().map(Expr::type).toList()));
        return Pattern.compile(".{1,80}(, |$)|.{80}")
                .matcher(whole)
                .results()
                .map(MatchResult::group)
                .toList();
    }

    private void findBackReferences(Type type) {
        if (!visited.add(type)) {
            return;
        }
        if (type instanceof Type.Recursive) {
            referredBackTo.add(type.resolved());
            findBackReferences(type.resolved());
        } else if (type instanceof Type.ArrayOf array) {
            findBackReferences(array.declaredElement());
        } else if (type instanceof Type.StreamOf stream) {
            findBackReferences(stream.declaredElement());
        } else if (type instanceof Type.RecordOf record) {
            record.fields().forEach(field -> findBackReferences(field.declaredType()));
        } else if (type instanceof Type.UnionOf union) {
            union.tags().forEach(tag -> findBackReferences(tag.declaredType()));
        }
    }

    private String text(Type declared) {
        Type type = declared.resolved();
        if (type instanceof Type.Scalar || !referredBackTo.contains(type)) {
            return structure(type);
        }
        if (labelled.contains(type)) {
            return "#" + (labelled.indexOf(type) + 1);
        }
        labelled.add(type);
        return "#" + labelled.size() + "=" + structure(type);
    }

    private String structure(Type type) {
        if (type instanceof Type.ArrayOf array) {
            return "array[" + text(array.element()) + "]";
        }
        if (type instanceof Type.StreamOf stream) {
            return "stream[" + text(stream.element()) + "]";
        }
        if (type instanceof Type.RecordOf record) {
            return "record" + fields(record.fields());
        }
        if (type instanceof Type.UnionOf union) {
            return "union" + fields(union.tags());
        }
        if (type instanceof Type.Scalar scalar && scalar != Type.Scalar.LONG) {
            return TypeText.of(scalar);
        }
        throw new IllegalArgumentException("FIBRE has no form for " + TypeText.of(type));
    }

    private String fields(List<Type.Field> fields) {
        StringJoiner text = new StringJoiner("; ", "[", "]");
        fields.forEach(field -> text.add(word(field.name()) + ": " + text(field.type())));
        return text.toString();
    }

    /** An IF1 file may give any text as a name, or none. */
    private static String word(String name) {
        return name.isEmpty() ? "_" : name.replaceAll("\\W", "_");
    }
}
