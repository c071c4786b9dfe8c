package ropewalk.fortran.syntax;

import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The statement that begins a subroutine or a function.
 *
 * @param dummies without the stars of alternate returns
 * @param result the name of a function's result, which is its own unless RESULT gives another
 */
public record Header(
        Keyword kind,
        Set<Keyword> prefixes,
        @Nullable TypeName type,
        Phrase name,
        List<Phrase> dummies,
        Phrase result) {
    /** Only where a procedure may begin is REAL FUNCTIONAL(N) a header, and not an array. */
    public static Optional<Header> of(Statement statement) {
        if (statement.keyword() == Keyword.ASSIGNMENT) {
            return Optional.empty();
        }
        Set<Keyword> prefixes = EnumSet.noneOf(Keyword.class);
        TypeName type = null;
        Phrase rest = statement.body();
        Keyword keyword = statement.keyword();
        while ((keyword.isPrefix() && prefixes.add(keyword)) || (keyword.isType() && type == null)) {
            if (keyword.isType()) {
                TypeName.Cut cut = TypeName.cut(rest);
                type = cut.type();
                rest = cut.rest();
            } else {
                rest = keyword.after(rest);
            }
            keyword = Keyword.starting(rest);
        }
        Phrase name = keyword.after(rest).word();
        Phrase tail = keyword.after(rest).afterWord();
        boolean function = keyword == Keyword.FUNCTION && tail.startsWith("(");
        if (!function && (keyword != Keyword.SUBROUTINE || type != null)) {
            return Optional.empty();
        }
        List<Phrase> dummies = tail.isEmpty()
                ? List.of()
                : tail.group().split(",").stream()
                        .filter(dummy -> !dummy.text().equals("*"))
                        .toList();
        return Optional.of(new Header(
                keyword, prefixes, type, name, dummies, tail.isEmpty() ? name : result(tail.afterGroup(), name)));
    }

    private static Phrase result(Phrase suffixes, Phrase name) {
        Phrase rest = withoutBinding(suffixes);
        if (!rest.startsWith("result(")) {
            rest.requireEmpty();
            return name;
        }
        withoutBinding(rest.afterWord().afterGroup()).requireEmpty();
        return rest.afterWord().group();
    }

    private static Phrase withoutBinding(Phrase phrase) {
        return phrase.startsWith("bind(") ? phrase.afterWord().afterGroup() : phrase;
    }
}
