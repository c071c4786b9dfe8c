package ropewalk.lesson;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ropewalk.source.CompileError;

/** A condition such as {@code bytes <= 96}, evaluated in one scene. Its right side is a figure or a constant. */
record Comparison(String figure, Value left, String relation, Value right, boolean holds) {
    private static final Pattern CONDITION = Pattern.compile("(.+?)\\s*(<=|>=|<|>|=)\\s*(.+)");

    /** Throws {@link CompileError} if the entry is no condition. */
    static Comparison of(Entry entry, Scene scene) {
        Matcher parts = CONDITION.matcher(entry.value());
        if (!parts.matches()) {
            throw entry.mistake("expected a condition with one of = < <= > >=, such as 'bytes <= 96'");
        }
        Value left = Measures.of(parts.group(1), scene, entry.line());
        String relation = parts.group(2);
        String other = parts.group(3);
        Value right = Entry.blaming(
                entry.line(),
                () -> left.read(
                        Measures.isFigure(other)
                                ? Measures.of(other, scene, entry.line()).toString()
                                : other));
        boolean holds;
        if (relation.equals("=")) {
            holds = left.faultOf(right).isEmpty();
        } else if (left instanceof Value.Amount first && right instanceof Value.Amount second) {
            int order = first.number().compareTo(second.number());
            holds = order == 0 ? relation.endsWith("=") : relation.startsWith(order < 0 ? "<" : ">");
        } else {
            throw entry.mistake("only numbers can be compared with " + relation);
        }
        return new Comparison(parts.group(1), left, relation, right, holds);
    }

    /** Such as "bytes: 192, and should be at most 96". */
    String shortfall() {
        String bound = switch (relation) {
            case "<" -> "below ";
            case "<=" -> "at most ";
            case ">" -> "above ";
            case ">=" -> "at least ";
            default -> "";
        };
        return figure + ": " + left + ", and should be " + bound + right;
    }
}
