package ropewalk.fortran.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A type as it is written.
 *
 * @param kind also the length after a star, which is the same number for the types that Ropewalk computes with
 */
public record TypeName(Keyword base, @Nullable Term kind) {
    /** A type, and what follows it. */
    public record Cut(TypeName type, Phrase rest) {}

    /** Cuts the type from the start of a phrase. */
    public static Cut cut(Phrase phrase) {
        Keyword base = Keyword.starting(phrase);
        if (!base.isType()) {
            throw phrase.error("expected a type here");
        }
        Phrase rest = base.after(phrase);
        Phrase size = rest.without("*");
        boolean numeric = base == Keyword.INTEGER || base == Keyword.REAL;
        if (size.startsWith("(")) {
            List<Term> kinds = numeric ? Terms.list(size.group().without("kind=")) : List.of();
            return new Cut(new TypeName(base, kinds.isEmpty() ? null : kinds.get(0)), size.afterGroup());
        } else if (rest.startsWith("*")) {
            return new Cut(
                    new TypeName(base, Terms.expression(size.digits())),
                    size.from(size.digits().length()));
        }
        return new Cut(new TypeName(base, null), rest);
    }
}
