package ropewalk.fortran;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import ropewalk.fortran.syntax.Keyword;
import ropewalk.fortran.syntax.Phrase;
import ropewalk.fortran.syntax.Statement;
import ropewalk.ir.Expr;
import ropewalk.procedure.Step;
import ropewalk.source.Span;

/** Turns the flat list of a procedure's executable statements into nested steps. */
final class Blocks {
    /** Each ELSE IF and each CASE counts as a level. */
    static final int DEEPEST = 200;

    private static final Map<Keyword, Keyword> OPAQUE_CONSTRUCTS = Map.of(
            Keyword.WHERE, Keyword.END_WHERE,
            Keyword.FORALL, Keyword.END_FORALL,
            Keyword.ASSOCIATE, Keyword.END_ASSOCIATE,
            Keyword.BLOCK, Keyword.END_BLOCK,
            Keyword.SELECT_TYPE, Keyword.END_SELECT);
    private static final Set<Keyword> LEAPS = Set.of(Keyword.GO_TO, Keyword.RETURN, Keyword.EXIT, Keyword.CYCLE);
    private static final Set<Keyword> CLOSERS =
            Set.of(Keyword.ELSE_IF, Keyword.ELSE, Keyword.END_IF, Keyword.END_DO, Keyword.CASE, Keyword.END_SELECT);

    final Expressions expressions;
    final Actions actions;
    final Opaques opaques;

    private final Emitter emitter;
    private final Deque<Statement> pending;
    private final Deque<Statement> open = new ArrayDeque<>();
    private Statement latest;
    private int depth;

    Blocks(Expressions expressions) {
        this.expressions = expressions;
        this.emitter = expressions.emitter;
        this.actions = new Actions(expressions);
        this.opaques = new Opaques(expressions);
        this.pending = new ArrayDeque<>(expressions.scope.executable);
        this.latest = expressions.scope.unit.end();
    }

    List<Step> body() {
        Statement end = expressions.scope.unit.end();
        return Jumps.settle(emitter.collect(() -> {
            while (!pending.isEmpty()) {
                statement(pending.pop());
            }
            label(end);
            boolean returned = latest.keyword() == Keyword.RETURN && end.label().isEmpty();
            if (expressions.scope.result != null && !returned) {
                emitter.add(actions.exit(end.span()));
            }
        }));
    }

    /** The last statement that has been read. */
    Statement latest() {
        return latest;
    }

    void label(Statement statement) {
        if (!statement.label().isEmpty()) {
            emitter.add(
                    new Step.Label(statement.label().label(), statement.label().span()));
        }
    }

    /** Reads the next statement of a construct, which must have one. */
    Statement next(Statement opening, String closing) {
        if (pending.isEmpty()) {
            throw opening.error("this has no " + closing);
        }
        latest = pending.pop();
        return latest;
    }

    /** Translates statements up to one that continues or closes a construct, which is then the latest. */
    List<Step> until(Statement opening, Keyword closing) {
        return emitter.collect(() -> {
            while (!CLOSERS.contains(next(opening, closing.title()).keyword())) {
                statement(latest);
            }
        });
    }

    void expect(Statement opening, Keyword closing) {
        if (latest.keyword() != closing) {
            throw latest.error("expected " + closing.title() + " here, for the "
                    + opening.keyword().title() + " on line " + opening.span().line());
        } else if (!latest.rest().isEmpty()
                && !latest.rest().text().equals(opening.construct().text())) {
            throw latest.rest()
                    .error("this is not the name of the construct on line "
                            + opening.span().line());
        }
    }

    void deeper(Statement at, Runnable work) {
        if (++depth > DEEPEST) {
            throw at.error("this is nested more than " + DEEPEST + " levels deep, counting each ELSE IF and CASE");
        }
        work.run();
        depth--;
    }

    void statement(Statement statement) {
        latest = statement;
        label(statement);
        Keyword keyword = statement.keyword();
        Optional<Statement> guarded = statement.guarded();
        Keyword closing = OPAQUE_CONSTRUCTS.get(keyword);
        if (keyword == Keyword.IF && guarded.isPresent()) {
            Expr condition = opaques.condition(statement.rest().group(), statement.span());
            List<Step> then = emitter.collect(() -> deeper(statement, () -> action(guarded.get())));
            emitter.add(new Step.If(condition, then, List.of(), statement.span()));
        } else if (closing != null && guarded.isEmpty()) {
            opaqueConstruct(statement, closing);
        } else if (keyword == Keyword.DO || keyword == Keyword.SELECT_CASE || isBlockIf(statement)) {
            open.push(statement);
            deeper(statement, () -> construct(statement));
            open.pop();
            emitter.add(new Step.Label(madeUp("exit", statement), latest.span()));
        } else {
            action(statement);
        }
    }

    private static boolean isBlockIf(Statement statement) {
        return statement.keyword() == Keyword.IF
                && statement.rest().afterGroup().text().equals("then");
    }

    private void construct(Statement opening) {
        if (opening.keyword() == Keyword.DO) {
            new Loops(this, opening).translate();
            return;
        } else if (opening.keyword() == Keyword.IF) {
            arms(opening, opening);
        } else {
            new Cases(this, opening).translate();
        }
        label(latest);
    }

    private void arms(Statement opening, Statement arm) {
        if (!arm.rest().afterGroup().startsWith("then")) {
            throw arm.error("expected THEN after the condition");
        }
        Expr condition = opaques.condition(arm.rest().group(), arm.span());
        List<Step> then = until(opening, Keyword.END_IF);
        Statement following = latest;
        List<Step> otherwise = List.of();
        if (following.keyword() == Keyword.ELSE_IF) {
            otherwise = emitter.collect(() -> deeper(following, () -> arms(opening, following)));
        } else if (following.keyword() == Keyword.ELSE) {
            if (!following.rest().isEmpty()
                    && !following.rest().text().equals(opening.construct().text())) {
                following.rest().requireEmpty();
            }
            otherwise = until(opening, Keyword.END_IF);
        }
        expect(opening, Keyword.END_IF);
        emitter.add(new Step.If(condition, then, otherwise, arm.through(latest)));
    }

    private void action(Statement statement) {
        switch (statement.keyword()) {
            case IF -> actions.arithmeticIf(statement);
            case EXIT, CYCLE -> leave(statement);
            default -> actions.translate(statement, depth == 0);
        }
    }

    private void leave(Statement statement) {
        String name = statement.rest().text();
        boolean exit = statement.keyword() == Keyword.EXIT;
        Statement left = open.stream()
                .filter(construct ->
                        name.isEmpty() || construct.construct().text().equals(name))
                .filter(construct -> construct.keyword() == Keyword.DO || (exit && !name.isEmpty()))
                .findFirst()
                .orElseThrow(
                        () -> statement.error("this is not inside a loop" + (name.isEmpty() ? "" : " named " + name)));
        emitter.add(new Step.Goto(madeUp(exit ? "exit" : "cycle", left), statement.span()));
    }

    /** A label that belongs to a construct, such as ".exit12". */
    static String madeUp(String purpose, Statement construct) {
        Span span = construct.span();
        return "." + purpose + span.line() + "_" + span.column();
    }

    private void opaqueConstruct(Statement opening, Keyword closing) {
        List<Phrase> text = new ArrayList<>(opening.operands());
        int unclosed = 1;
        while (unclosed > 0) {
            Statement inner = next(opening, closing.title());
            Keyword keyword = inner.keyword();
            if (LEAPS.contains(inner.guarded().orElse(inner).keyword())
                    || !inner.label().isEmpty()) {
                throw inner.error("Ropewalk does not read jumps or labels inside "
                        + opening.keyword().title());
            }
            boolean opens =
                    keyword == opening.keyword() || (keyword == Keyword.SELECT_CASE && closing == Keyword.END_SELECT);
            unclosed += keyword == closing ? -1 : opens && inner.guarded().isEmpty() ? 1 : 0;
            text.addAll(inner.operands());
        }
        opaques.add("the " + opening.keyword().title() + " construct", text, List.of(), opening.through(latest));
    }
}
