package ropewalk.codegen.sisal.printer;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import ropewalk.if1.MessageGlobal;
import ropewalk.source.Source;
import ropewalk.source.Span;
import ropewalk.types.Type;
import ropewalk.types.TypeText;

/** The types of one file. Each is declared when it is first met, under the user's name if it has one. */
public final class TypeNames {
    private static final Pattern ARRAY_TYPE =
            Pattern.compile("(?i)\\btype\\s+(\\w+)\\s*=\\s*((?:array\\s*\\[\\s*)+)(\\w+)\\s*]");

    private final Names names = new Names();
    private final Map<Type, String> wanted = new HashMap<>();
    private final Map<Type, String> declared = new HashMap<>();
    private final StringBuilder declarations = new StringBuilder();

    /** IF1 does not say what the user called an array type, so that is looked up in the source. */
    TypeNames(Source source) {
        Map<String, Type> known = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        MessageGlobal.ELEMENTS.forEach(scalar -> known.put(TypeText.of(scalar), scalar));
        for (MatchResult found : ARRAY_TYPE
                .matcher(source.text().replaceAll("%.*", ""))
                .results()
                .toList()) {
            Type type = known.get(found.group(3));
            if (type != null) {
                for (long depth = found.group(2).chars().filter(c -> c == '[').count(); depth > 0; depth--) {
                    type = new Type.ArrayOf(type);
                }
                known.put(found.group(1), type);
                wanted.putIfAbsent(type, found.group(1));
            }
        }
    }

    public String of(Type type, Span use) {
        return TypeText.of(type, part -> nameOf(part, use));
    }

    /** A name for a type, where SISAL wants no less. */
    String named(Type type, Span use) {
        String name = declared.get(type);
        if (name == null) {
            String structure = TypeText.of(type, part -> part.equals(type) ? Optional.empty() : nameOf(part, use));
            name = names.fresh(wanted.getOrDefault(type, type instanceof Type.RecordOf ? "Fields" : "Items"));
            declared.put(type, name);
            declarations
                    .append("type ")
                    .append(name)
                    .append(" = ")
                    .append(structure)
                    .append(";\n");
        }
        return name;
    }

    /** Declares a type of the generated code's own, and gives its name. */
    public String declare(String wantedName, String structure, String comment) {
        String name = names.fresh(wantedName);
        declarations.append("type ").append(name).append(" = ").append(structure);
        declarations.append(";   ").append(Text.comment(comment));
        return name;
    }

    String declarations() {
        return declarations.toString();
    }

    /** Refuses the kinds of value that the printer has no text for. */
    void check(Type type, Span use) {
        if (type instanceof Type.StreamOf) {
            throw SisalFile.cannotExpress(use, "a stream");
        } else if (type instanceof Type.UnionOf || type instanceof Type.Recursive) {
            throw SisalFile.cannotExpress(use, "a union or a recursive type");
        }
    }

    private Optional<String> nameOf(Type type, Span use) {
        check(type, use);
        return type instanceof Type.RecordOf || wanted.containsKey(type)
                ? Optional.of(named(type, use))
                : Optional.empty();
    }
}
