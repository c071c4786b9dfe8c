package ropewalk.fortran.syntax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import ropewalk.source.Span;

/**
 * A main program, a module, a procedure or a block of data.
 *
 * @param statements after its first and before CONTAINS or its END, without the definitions of derived types and the
 *     insides of interface blocks
 * @param interfaced the procedures that its interface blocks describe
 */
public record ProgramUnit(
        Keyword kind,
        String name,
        @Nullable Header header,
        List<Statement> statements,
        List<Phrase> interfaced,
        List<ProgramUnit> contained,
        Statement end,
        Span span) {
    private static final Set<Keyword> NAMED = Set.of(Keyword.PROGRAM, Keyword.MODULE, Keyword.BLOCK_DATA);

    /** A module's procedure may have procedures of its own, and those have none. */
    private static final int DEEPEST = 2;

    public static List<ProgramUnit> of(List<Statement> statements) {
        Deque<Statement> pending = new ArrayDeque<>(statements);
        List<ProgramUnit> units = new ArrayList<>();
        while (!pending.isEmpty()) {
            units.add(next(pending, 0));
        }
        return units;
    }

    private static ProgramUnit next(Deque<Statement> pending, int depth) {
        Statement first = pending.element();
        Optional<Header> header = Header.of(first);
        if (depth > DEEPEST || (depth > 0 && header.isEmpty())) {
            throw first.error(
                    depth > DEEPEST ? "procedures cannot nest this deep" : "expected a procedure or END here");
        }
        Keyword kind = Keyword.PROGRAM;
        String name = "main";
        if (header.isPresent()) {
            kind = header.get().kind();
            name = header.get().name().name();
            pending.pop();
        } else if (NAMED.contains(first.keyword())) {
            kind = first.keyword();
            name = kind == Keyword.BLOCK_DATA ? "" : first.rest().name();
            pending.pop();
        }
        List<Statement> statements = new ArrayList<>();
        List<Phrase> interfaced = new ArrayList<>();
        Statement next = take(pending, first, "END");
        while (!next.keyword().endsUnit() && next.keyword() != Keyword.CONTAINS) {
            keep(next, pending, statements, interfaced);
            next = take(pending, first, "END");
        }
        List<ProgramUnit> contained = new ArrayList<>();
        if (next.keyword() == Keyword.CONTAINS) {
            while (!pending.isEmpty() && !pending.element().keyword().endsUnit()) {
                contained.add(next(pending, depth + 1));
            }
            next = take(pending, first, "END");
        }
        if (next.keyword() == Keyword.END) {
            next.rest().requireEmpty();
        } else if (!next.keyword().name().endsWith(kind.name())) {
            throw next.error("expected END " + kind.title() + " here");
        }
        return new ProgramUnit(
                kind, name, header.orElse(null), statements, interfaced, contained, next, first.through(next));
    }

    private static void keep(
            Statement statement, Deque<Statement> pending, List<Statement> kept, List<Phrase> interfaced) {
        Keyword keyword = statement.keyword();
        if (keyword.isUnsupported()) {
            throw statement.error(
                    keyword == Keyword.INCLUDE
                            ? "Ropewalk reads one file; put the included text in place of this line"
                            : "Ropewalk does not read " + keyword.title() + " statements");
        } else if (keyword == Keyword.INTERFACE || keyword == Keyword.ABSTRACT_INTERFACE) {
            kept.add(statement);
            skipInterface(statement, pending, interfaced);
        } else if (keyword == Keyword.TYPE
                && !statement.rest().startsWith("(")
                && !statement.rest().startsWith("is(")) {
            Statement next = statement;
            while (next.keyword() != Keyword.END_TYPE) {
                next = take(pending, statement, "END TYPE");
            }
        } else {
            kept.add(statement);
        }
    }

    private static void skipInterface(Statement opening, Deque<Statement> pending, List<Phrase> interfaced) {
        int depth = 1;
        boolean inBody = false;
        while (depth > 0) {
            Statement next = take(pending, opening, "END INTERFACE");
            if (next.keyword() == Keyword.INTERFACE || next.keyword() == Keyword.END_INTERFACE) {
                depth += next.keyword() == Keyword.INTERFACE ? 1 : -1;
            } else if (depth == 1 && inBody) {
                inBody = !next.keyword().endsUnit();
            } else if (depth == 1 && Header.of(next).isPresent()) {
                interfaced.add(Header.of(next).orElseThrow().name());
                inBody = true;
            }
        }
    }

    private static Statement take(Deque<Statement> pending, Statement opening, String closing) {
        if (pending.isEmpty()) {
            throw opening.error("what begins here has no " + closing);
        }
        return pending.pop();
    }
}
