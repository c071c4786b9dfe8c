package ropewalk.codegen.printer;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import ropewalk.codegen.printer.Code.Level;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Operation;
import ropewalk.ir.Primitive;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Prints the statements of one routine, which Java and C spell alike. */
public abstract class RoutinePrinter {
    private static final Map<Operation, String> UPDATES =
            Map.of(Primitive.ADD, "+", Primitive.SUBTRACT, "-", Primitive.MULTIPLY, "*");

    private final Lines lines;
    private final Names scope;
    private final Map<Variable, String> names = new HashMap<>();
    private final Map<Expr, Long> reads = new HashMap<>();

    /** Where the latest statement that knows its origin came from. */
    private Span origin = Span.NONE;

    protected RoutinePrinter(Lines lines, Names scope) {
        this.lines = lines;
        this.scope = scope;
    }

    protected abstract ExpressionPrinter expressions();

    /** A variable's type, and its name. */
    protected abstract String declarator(Variable variable, String name);

    /** The value of a reference that is yet to be assigned. */
    protected abstract Code nothing();

    /** A call, whose value is its first result. */
    protected abstract Code invocation(Statement.Call call);

    /** Prints a call that has results, and declares them. */
    protected abstract void callForResults(Statement.Call call);

    protected String commentText(String text) {
        return text;
    }

    protected LoopEnd endOf(Statement.For loop) {
        return LoopEnd.of(loop);
    }

    /** Prints a routine's comment, and declares its parameters. */
    protected final List<Code> begin(Routine routine) {
        origin = routine.span();
        routine.comment().forEach(this::comment);
        Stream.concat(
                        Trees.subexpressions(routine.body()),
                        routine.results().stream().flatMap(Trees::subexpressions))
                .filter(Variable.class::isInstance)
                .forEach(variable -> reads.merge(variable, 1L, Long::sum));
        return routine.parameters().stream()
                .map(parameter -> Code.primary(declaration(parameter)))
                .toList();
    }

    /** Prints the rest. The routine returns its first result, and assigns the others to {@code places}. */
    protected final void define(String heading, List<String> prologue, Routine routine, List<String> places) {
        lines.open(heading, origin);
        prologue.forEach(this::line);
        statements(routine.body());
        if (!routine.results().isEmpty()) {
            returning(routine, places);
        }
        lines.close("", Span.NONE);
    }

    private void returning(Routine routine, List<String> places) {
        Expr first = routine.results().get(0);
        List<Expr> others = routine.results().subList(1, routine.results().size());
        if (!Exprs.isHarmless(first) && !others.stream().allMatch(Exprs::isHarmless)) {
            Variable saved = new Variable("result", first.type());
            statements(List.of(new Statement.Let(saved, first)));
            first = saved;
        }
        for (int k = 0; k < others.size(); k++) {
            locate(new Statement.Perform(others.get(k)));
            assignment(places.get(k), expressions().of(others.get(k)));
        }
        locate(new Statement.Perform(first));
        line("return " + text(first));
    }

    protected void statements(List<Statement> block) {
        for (int at = 0; at < block.size(); at++) {
            Statement statement = block.get(at);
            if (statement instanceof Statement.Declare declare) {
                List<Statement> rest = block.subList(at + 1, block.size());
                if (!rest.isEmpty()
                        && rest.get(0) instanceof Statement.Assign first
                        && first.target().equals(declare.target())) {
                    statement(new Statement.Let(first.target(), first.value()));
                    at++;
                } else {
                    declare(declare.target(), rest);
                }
            } else if (statement instanceof Statement.Call call
                    && isOnlyCopied(call, block.subList(at + 1, block.size()))) {
                locate(call);
                at++;
                assignment(text(((Statement.Assign) block.get(at)).target()), invocation(call));
            } else {
                statement(statement);
            }
        }
    }

    /** Whether a call's one result goes straight to a variable, and nothing else reads it. */
    private boolean isOnlyCopied(Statement.Call call, List<Statement> rest) {
        return !rest.isEmpty()
                && rest.get(0) instanceof Statement.Assign copy
                && call.results().equals(List.of(copy.value()))
                && reads.getOrDefault(copy.value(), 0L) == 1;
    }

    protected void declare(Variable variable, List<Statement> rest) {
        if (isAssignedFirst(variable, rest)) {
            line(declaration(variable));
        } else {
            Type type = variable.type();
            assignment(
                    declaration(variable),
                    type instanceof Type.Scalar ? expressions().of(Exprs.number(type, 0)) : nothing());
        }
    }

    /** Whether a compiler can see that a variable is assigned before anything reads it. */
    private static boolean isAssignedFirst(Variable variable, List<Statement> block) {
        for (Statement statement : block) {
            if (Trees.mentioned(List.of(statement)).contains(variable)) {
                return Trees.expressions(statement).stream()
                                .noneMatch(held -> Trees.free(held).contains(variable))
                        && (statement instanceof Statement.Assign
                                || (statement instanceof Statement.If
                                        && Trees.blocks(statement).stream()
                                                .allMatch(arm -> isAssignedFirst(variable, arm))));
            }
        }
        return false;
    }

    protected void statement(Statement statement) {
        locate(statement);
        if (statement instanceof Statement.Let let) {
            Code value = expressions().converted(let.value());
            assignment(declaration(let.target()), value);
        } else if (statement instanceof Statement.Assign assign) {
            assign(assign);
        } else if (statement instanceof Statement.Store store) {
            line(expressions().store(store));
        } else if (statement instanceof Statement.Perform perform) {
            line(expressions().effect(perform.effect()));
        } else if (statement instanceof Statement.Call call) {
            call(call);
        } else if (statement instanceof Statement.If choice) {
            choice(choice);
        } else if (statement instanceof Statement.While loop) {
            whileLoop(loop);
        } else if (statement instanceof Statement.For loop) {
            forLoop(loop);
        } else {
            comment(((Statement.Comment) statement).text());
        }
    }

    private void assign(Statement.Assign assign) {
        String target = text(assign.target());
        if (assign.value() instanceof Expr.Apply update
                && UPDATES.containsKey(update.operation())
                && update.operand(0).equals(assign.target())) {
            String operator = UPDATES.get(update.operation());
            boolean byOne = update.operand(1).equals(Expr.Constant.of(1)) && !Exprs.is(update, Primitive.MULTIPLY);
            line(
                    byOne
                            ? target + operator + operator
                            : Code.assignment(
                                    target, operator + "=", expressions().of(update.operand(1))));
        } else {
            assignment(target, expressions().converted(assign.value()));
        }
    }

    protected final void locate(Statement statement) {
        Span own = Span.NONE;
        if (statement instanceof Statement.Call call) {
            own = call.span();
        } else if (statement instanceof Statement.While loop) {
            own = loop.span();
        } else if (statement instanceof Statement.Comment comment) {
            own = comment.span();
        }
        Stream<Span> within = Trees.expressions(statement).stream()
                .flatMap(Trees::subexpressions)
                .map(part -> part instanceof Expr.Apply apply ? apply.span() : Span.NONE);
        origin = Stream.concat(Stream.of(own), within)
                .filter(span -> !span.equals(Span.NONE))
                .findFirst()
                .orElse(origin);
    }

    private void call(Statement.Call call) {
        if (call.results().isEmpty()) {
            line(invocation(call).text());
        } else {
            callForResults(call);
        }
    }

    private void choice(Statement.If choice) {
        if (choice.then().isEmpty() && !choice.otherwise().isEmpty()) {
            choice(new Statement.If(Exprs.not(choice.condition()), choice.otherwise(), List.of()));
            return;
        }
        lines.open("if (" + text(choice.condition()) + ")", origin);
        block(choice.then());
        List<Statement> otherwise = choice.otherwise();
        while (otherwise.size() == 1
                && otherwise.get(0) instanceof Statement.If next
                && !next.then().isEmpty()) {
            locate(next);
            lines.reopen("else if (" + text(next.condition()) + ")", origin);
            block(next.then());
            otherwise = next.otherwise();
        }
        if (!otherwise.isEmpty()) {
            lines.reopen("else", Span.NONE);
            block(otherwise);
        }
        lines.close("", Span.NONE);
    }

    private void whileLoop(Statement.While loop) {
        Expr condition = loop.condition();
        // With a constant condition javac would find some statement unreachable.
        boolean varies = !Trees.free(condition).isEmpty();
        if (varies && loop.head().isEmpty()) {
            lines.open("while (" + text(condition) + ")", origin);
            block(loop.body());
            lines.close("", Span.NONE);
        } else if (varies && loop.body().isEmpty() && !Trees.reads(condition, Trees.bound(loop.head()))) {
            lines.open("do", origin);
            block(loop.head());
            lines.close(" while (" + text(condition) + ");", loop.span());
        } else {
            lines.open("while (" + text(Exprs.TRUE) + ")", origin);
            scope.enter();
            statements(loop.head());
            line("if (" + expressions().negation(condition).text() + ") break");
            statements(loop.body());
            scope.leave();
            lines.close("", Span.NONE);
        }
    }

    private void forLoop(Statement.For loop) {
        scope.enter();
        String low = text(loop.low());
        String start = declaration(loop.index()) + " = " + low;
        String index = nameOf(loop.index());
        String high = expressions().of(loop.high()).within(Level.SHIFT);
        if (!isCheap(loop.high()) || Trees.reads(loop.high(), Trees.assigned(loop.body()))) {
            String last = scope.fresh(index + "Last");
            start += "," + Lines.GAP + last + " = " + text(loop.high());
            high = last;
        }
        LoopEnd end = endOf(loop);
        String test = (end instanceof LoopEnd.Above above ? above.least() + " <= " + index + " && " : "") + index
                + " <= " + high;
        String step = index + (loop.step() == 1 ? "++" : " += " + loop.step());
        lines.open("for (" + Lines.nested(start) + ";" + Lines.GAP + test + "; " + step + ")", origin);
        statements(loop.body());
        if (end instanceof LoopEnd.Tested) {
            String largest = text(Expr.Constant.of(Integer.MAX_VALUE));
            line("if (" + index + (loop.step() == 1 ? " == " + largest : " > " + largest + " - " + loop.step())
                    + ") break");
        }
        scope.leave();
        lines.close("", Span.NONE);
    }

    private static boolean isCheap(Expr bound) {
        return Exprs.isHarmless(bound) && Trees.subexpressions(bound).count() <= 3;
    }

    protected final void block(List<Statement> block) {
        scope.enter();
        statements(block);
        scope.leave();
    }

    protected final String declaration(Variable variable) {
        String name = scope.fresh(variable.name());
        names.put(variable, name);
        return declarator(variable, name);
    }

    protected final String nameOf(Variable variable) {
        String name = names.get(variable);
        if (name == null) {
            throw new IllegalArgumentException(variable + " is used before it is introduced");
        }
        return name;
    }

    /** Gives a name to a variable that is declared elsewhere. */
    protected final void adopt(Variable variable, String name) {
        names.put(variable, name);
    }

    protected final Span origin() {
        return origin;
    }

    protected final Names scope() {
        return scope;
    }

    private void comment(String text) {
        lines.comment(commentText(text), origin);
    }

    protected final void assignment(String target, Code value) {
        line(Code.assignment(target, "=", value));
    }

    protected final String text(Expr expression) {
        return expressions().of(expression).text();
    }

    protected final void line(String statement) {
        lines.code(statement + ";", origin);
    }
}
