package ropewalk.codegen.printer;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import ropewalk.codegen.printer.Code.Level;

/** The text of an expression in Java or C, and how tightly its outermost operator binds. */
public record Code(String text, Level level) {
    /** From the loosest to the tightest. */
    public enum Level {
        CONDITIONAL,
        OR,
        AND,
        BIT_OR,
        BIT_XOR,
        BIT_AND,
        EQUALITY,
        RELATION,
        SHIFT,
        SUM,
        PRODUCT,
        PREFIX,
        PRIMARY
    }

    public static Code primary(String text) {
        return new Code(text, Level.PRIMARY);
    }

    public static Code call(String method, List<Code> arguments) {
        String list = arguments.stream().map(Code::operand).collect(Collectors.joining("," + Lines.GAP));
        return primary(
                method + "(" + (arguments.isEmpty() ? "" : Lines.nested(Lines.nested(Lines.JOINT) + list)) + ")");
    }

    /** A binary operator that groups to the left. */
    public static Code infix(Code left, String operator, Code right, Level level) {
        String first = left.level == level ? left.text : left.within(level);
        String second = right.level == level ? right.parenthesised() : right.within(level);
        return new Code(first + Lines.GAP + operator + " " + second, level);
    }

    public static Code conditional(Code condition, Code then, Code otherwise) {
        String last = otherwise.level == Level.CONDITIONAL ? otherwise.text : otherwise.operand();
        return new Code(
                condition.within(Level.OR) + Lines.GAP + "? " + then.within(Level.OR) + Lines.GAP + ": " + last,
                Level.CONDITIONAL);
    }

    /** The value starts a line of its own only if it has no outer place to break at. */
    public static String assignment(String target, String operator, Code value) {
        return target + " " + operator + Lines.nested(Lines.GAP) + value.text;
    }

    public Code prefixed(String operator) {
        boolean wouldDecrement = operator.equals("-") && text.startsWith("-");
        return new Code(operator + (wouldDecrement ? parenthesised() : within(Level.PREFIX)), Level.PREFIX);
    }

    public Code cast(String type) {
        return prefixed("(" + type + ") ");
    }

    Code dot(String method, List<Code> arguments) {
        boolean chained = text.endsWith(")");
        return call(
                (level == Level.PRIMARY ? text : parenthesised()) + (chained ? Lines.JOINT : "") + "." + method,
                arguments);
    }

    /** The text as an operand of an operator of the given level. */
    public String within(Level outer) {
        return level.compareTo(outer) < 0 ? parenthesised() : operand();
    }

    /** With the parentheses that C compilers ask for around an operand, though the grammar does not. */
    public Code clearWithin(Level outer) {
        boolean negated = text.startsWith("!");
        boolean doubtful = switch (outer) {
            case OR -> level == Level.AND;
            case BIT_OR, BIT_XOR, BIT_AND -> negated || (level != outer && level.compareTo(Level.PREFIX) < 0);
            case EQUALITY, RELATION -> negated || level.compareTo(Level.RELATION) <= 0;
            case SHIFT -> level == Level.SUM;
            default -> false;
        };
        return doubtful ? primary(parenthesised()) : this;
    }

    private String operand() {
        return Lines.nested(text);
    }

    public String parenthesised() {
        return "(" + operand() + ")";
    }

    /** A literal, which binds less tightly if it has a sign. */
    public static Code literal(String text) {
        return new Code(text, text.startsWith("-") ? Level.PREFIX : Level.PRIMARY);
    }

    /** A character between quotes of the given kind. Only Java can spell one above 255. */
    public static String escaped(char c, char quote) {
        if (c == quote || c == '\\') {
            return "\\" + c;
        } else if (c == '\n') {
            return "\\n";
        } else if (c >= ' ' && c <= '~') {
            return String.valueOf(c);
        }
        return c <= 0xFF
                ? String.format(Locale.ROOT, "\\%03o", (int) c)
                : String.format(Locale.ROOT, "\\u%04x", (int) c);
    }
}
