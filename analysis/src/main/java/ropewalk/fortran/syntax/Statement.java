package ropewalk.fortran.syntax;

import java.util.List;
import java.util.Optional;
import ropewalk.source.CompileError;
import ropewalk.source.Span;

/**
 * One statement, cut at its keyword.
 *
 * @param label empty if it has none
 * @param construct the name before a colon, or empty
 * @param body all from the keyword on
 */
public record Statement(Phrase label, Phrase construct, Keyword keyword, Phrase body) {
    public static List<Statement> of(Lines lines) {
        return lines.phrases().stream().map(Statement::of).toList();
    }

    private static Statement of(Phrase whole) {
        Phrase label = whole.digits();
        Phrase named = whole.from(label.length());
        boolean hasName = !named.word().isEmpty()
                && named.afterWord().startsWith(":")
                && !named.afterWord().startsWith("::");
        Phrase body = hasName ? named.afterWord().from(1) : named;
        return new Statement(label, hasName ? named.word() : named.slice(0, 0), classify(body), body);
    }

    /** Only the comma tells DO 10 I = 1, 5 from an assignment to DO10I. */
    private static Keyword classify(Phrase body) {
        int end = body.word().length();
        while (end > 0 && end < body.length() && "(%".indexOf(body.text().charAt(end)) >= 0) {
            end = body.text().charAt(end) == '('
                    ? body.groupEnd(end)
                    : end + 1 + body.from(end + 1).word().length();
        }
        boolean assigns = end > 0 && body.text().startsWith("=", end);
        return assigns && !(body.startsWith("do") && body.find(",") >= 0) ? Keyword.ASSIGNMENT : Keyword.starting(body);
    }

    /** What follows the keyword. */
    public Phrase rest() {
        return keyword.after(body);
    }

    /** Its text but for the label. */
    public Span span() {
        Span span = body.span();
        return construct.isEmpty() ? span : new Span(span.source(), construct.offset(0), span.end());
    }

    /** From its start to the end of a later statement. */
    public Span through(Statement last) {
        return new Span(span().source(), span().start(), last.span().end());
    }

    public CompileError error(String message) {
        return new CompileError(span(), message);
    }

    /** What follows the parentheses of a logical IF, or of a WHERE or FORALL of one line. */
    public Optional<Statement> guarded() {
        boolean guards = keyword == Keyword.IF || keyword == Keyword.WHERE || keyword == Keyword.FORALL;
        if (!guards || !rest().startsWith("(") || rest().groupEnd(0) < 0) {
            return Optional.empty();
        }
        Phrase tail = rest().afterGroup();
        Phrase none = tail.slice(0, 0);
        return tail.word().isEmpty() || tail.text().equals("then")
                ? Optional.empty()
                : Optional.of(new Statement(none, none, classify(tail), tail));
    }

    /** The parts that can mention variables, with no keyword or label stuck to a name. */
    public List<Phrase> operands() {
        Optional<Statement> inner = guarded();
        if (inner.isPresent()) {
            return List.of(rest().group(), inner.get().rest());
        }
        return List.of(keyword == Keyword.DO ? rest().from(rest().digits().length()) : rest());
    }
}
