package ropewalk.c.preprocess;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import ropewalk.c.syntax.Lexing.Piece;
import ropewalk.source.Span;

/**
 * A line that starts with {@code #}, whether or not a conditional skips it.
 *
 * @param operands what follows its name, without blanks
 */
public record Directive(String name, List<Piece> operands, Span span) {
    public boolean opens() {
        return name.equals("if") || name.equals("ifdef") || name.equals("ifndef");
    }

    public boolean continues() {
        return name.equals("elif") || name.equals("else");
    }

    public boolean closes() {
        return name.equals("endif");
    }

    /** Whether it is {@code #pragma scop} or {@code #pragma endscop}. */
    public boolean isMark() {
        return name.equals("pragma") && (subject().equals("scop") || subject().equals("endscop"));
    }

    /** Its first operand, or nothing. */
    public String subject() {
        return operands.isEmpty() ? "" : operands.get(0).text();
    }

    /** The names that it tests, if it is a conditional. */
    public Set<String> tested() {
        return opens() || continues()
                ? operands.stream()
                        .filter(piece -> piece.isWord() && !piece.text().equals("defined"))
                        .map(Piece::text)
                        .collect(Collectors.toSet())
                : Set.of();
    }

    /** Whether it is a conditional that uses a macro's value, and not just whether there is one. */
    public boolean evaluates(String macro) {
        String condition = operands.stream().map(Piece::text).collect(Collectors.joining(" ", " ", " "));
        return (name.equals("if") || name.equals("elif"))
                && condition.replaceAll(" defined (\\( )?\\S+", "").contains(" " + macro + " ");
    }

    /** Whether it defines a macro that has parameters. */
    public boolean hasParameters() {
        return operands.size() > 1
                && operands.get(1).text().equals("(")
                && operands.get(1).start() == operands.get(0).end();
    }

    /** The replacement of the macro that it defines. */
    public List<Piece> replacement() {
        int first = hasParameters()
                ? operands.stream().map(Piece::text).toList().indexOf(")") + 1
                : Math.min(1, operands.size());
        return operands.subList(first, operands.size());
    }
}
