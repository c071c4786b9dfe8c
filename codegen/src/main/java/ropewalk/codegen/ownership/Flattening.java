package ropewalk.codegen.ownership;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Operation;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.types.Type;

/**
 * Gives a name to each value whose owners must be counted. Afterwards a new value is made only at the top of a let or an
 * assignment, and what an operation takes is a variable, or a new value made of nothing but scalars.
 */
final class Flattening {
    private static final Set<Operation> WITHOUT_VALUE =
            Set.of(Primitive.SAME_LENGTH, Primitive.FIT, Primitive.FREE_BUFFER);

    /** A longer array or string is made in steps, since a method's size and a constant's are limited. */
    private static final int LONGEST_BUILD = 48;

    /** C99 promises no more than 4,095 characters. */
    private static final int LONGEST_STRING = 4000;

    private final List<Statement> out = new ArrayList<>();

    static Routine flatten(Routine routine) {
        Flattening flattening = of(routine.body());
        List<Expr> results = new ArrayList<>();
        for (Expr result : routine.results()) {
            // Results are read after the last release.
            boolean counted = Trees.subexpressions(result).anyMatch(part -> Exprs.isCounted(part.type()));
            results.add(counted || hasSupport(result) ? flattening.named(result) : result);
        }
        return routine.with(flattening.out, results);
    }

    /** Whether the top of an expression gives a value that its user then owns. */
    static boolean makes(Expr expression) {
        return Exprs.isCounted(expression.type())
                && (expression instanceof Expr.Constant || constructs(expression) || Exprs.isSupport(expression));
    }

    static boolean constructs(Expr expression) {
        return expression instanceof Expr.Apply apply
                && apply.operation() instanceof Primitive primitive
                && primitive.constructs();
    }

    private static boolean makesAny(Expr expression) {
        return makes(expression)
                || (expression instanceof Expr.Apply apply
                        && apply.operands().stream().anyMatch(operand -> !isText(apply, operand) && makesAny(operand)));
    }

    private static boolean isText(Expr.Apply user, Expr operand) {
        return Exprs.isSupport(user) && operand instanceof Expr.Constant;
    }

    private static boolean hasSupport(Expr expression) {
        return Trees.subexpressions(expression).anyMatch(Exprs::isSupport);
    }

    private static Flattening of(List<Statement> statements) {
        Flattening flattening = new Flattening();
        statements.forEach(flattening::add);
        return flattening;
    }

    private void add(Statement statement) {
        if (statement instanceof Statement.Let let) {
            let(let.target(), let.value());
        } else if (statement instanceof Statement.Assign assign) {
            assign(assign.target(), assign.value());
        } else if (statement instanceof Statement.Store store) {
            out.add(new Statement.Store(lent(store.array()), lent(store.index()), taken(store.value())));
        } else if (statement instanceof Statement.Call call) {
            out.add(Rewrite.expressions(
                    call,
                    argument -> Exprs.isCounted(argument.type()) || hasSupport(argument)
                            ? named(argument)
                            : lent(argument)));
        } else if (statement instanceof Statement.Perform perform) {
            Expr effect = perform.effect();
            if (!makes(effect)
                    && (Exprs.isSupport(effect)
                            || (effect instanceof Expr.Apply apply && WITHOUT_VALUE.contains(apply.operation())))) {
                out.add(new Statement.Perform(top(effect)));
            } else {
                let(new Variable("unused", effect.type()), effect);
            }
        } else if (statement instanceof Statement.While loop) {
            Flattening head = of(loop.head());
            Expr condition = head.lent(loop.condition());
            out.add(new Statement.While(head.out, condition, of(loop.body()).out, loop.span()));
        } else {
            out.add(Rewrite.blocks(Rewrite.expressions(statement, this::lent), block -> of(block).out));
        }
    }

    private void let(Variable target, Expr value) {
        if (branches(value)) {
            out.add(new Statement.Declare(target));
            assign(target, value);
        } else if (value instanceof Expr.Apply build && isLongBuild(build)) {
            Expr low = named(build.operand(0));
            int size = build.operands().size() - 1;
            let(
                    target,
                    new Expr.Apply(
                            Primitive.ALLOCATE, List.of(low, Exprs.add(low, size - 1)), build.type(), build.span()));
            for (int k = 0; k < size; k++) {
                add(new Statement.Store(target, Exprs.add(low, k), build.operand(k + 1)));
            }
        } else {
            out.add(new Statement.Let(target, top(value)));
        }
    }

    private static boolean isLongBuild(Expr value) {
        return value instanceof Expr.Apply build
                && Exprs.is(build, Primitive.BUILD)
                && build.operands().size() > LONGEST_BUILD;
    }

    /** Whether this is a choice that makes a value in only one of its arms. */
    private static boolean branches(Expr value) {
        return value instanceof Expr.Apply choice
                && Exprs.is(choice, Primitive.CHOOSE)
                && (makesAny(choice.operand(1)) || makesAny(choice.operand(2)));
    }

    private void assign(Variable target, Expr value) {
        if (value instanceof Expr.Apply choice
                && (branches(choice) || (Exprs.is(choice, Primitive.CHOOSE) && Exprs.isCounted(choice.type())))) {
            add(new Statement.If(
                    choice.operand(0),
                    List.of(new Statement.Assign(target, choice.operand(1))),
                    List.of(new Statement.Assign(target, choice.operand(2)))));
        } else {
            out.add(new Statement.Assign(target, makes(value) && !isLongBuild(value) ? top(value) : taken(value)));
        }
    }

    /** An expression that may make a value at its top, and nowhere else. */
    private Expr top(Expr expression) {
        if (expression instanceof Expr.Constant constant
                && constant.value() instanceof String text
                && text.length() > LONGEST_STRING) {
            Type type = constant.type();
            return top(Expr.Apply.of(
                    Primitive.CATENATE,
                    type,
                    new Expr.Constant(type, text.substring(0, text.length() / 2)),
                    new Expr.Constant(type, text.substring(text.length() / 2))));
        }
        if (!(expression instanceof Expr.Apply apply) || !makesAny(apply)) {
            return expression;
        }
        boolean reordered = constructs(apply)
                || apply.operands().stream().anyMatch(operand -> !isText(apply, operand) && makesAny(operand));
        if (Exprs.is(apply, Primitive.CHOOSE)) {
            return apply.with(List.of(lent(apply.operand(0)), apply.operand(1), apply.operand(2)));
        }
        return Rewrite.operands(apply, operand -> {
            if (reordered && hasSupport(operand)) {
                // Its effect must still come before that of a later operand which gets a name.
                return named(operand);
            }
            return isText(apply, operand) ? operand : constructs(apply) ? taken(operand) : lent(operand);
        });
    }

    /** An expression that makes no value. */
    private Expr lent(Expr expression) {
        return makes(expression) || branches(expression) ? named(expression) : top(expression);
    }

    private Expr taken(Expr expression) {
        if (!Exprs.isCounted(expression.type())) {
            return lent(expression);
        }
        boolean ofScalars = makes(expression)
                && !isLongBuild(expression)
                && !hasSupport(expression)
                && (expression instanceof Expr.Apply apply
                        ? apply.operands().stream().noneMatch(operand -> Exprs.isCounted(operand.type()))
                        : ((Expr.Constant) expression).value().toString().length() <= LONGEST_STRING);
        return ofScalars ? top(expression) : named(expression);
    }

    private Expr named(Expr expression) {
        if (expression instanceof Variable || (expression instanceof Expr.Constant && !makes(expression))) {
            return expression;
        }
        Variable variable = new Variable(nameFor(expression), expression.type());
        let(variable, expression);
        return variable;
    }

    /** A changed version of a value is named after it. */
    private static String nameFor(Expr expression) {
        if (expression instanceof Expr.Apply update
                && constructs(update)
                && !update.operands().isEmpty()
                && Exprs.isCounted(update.type())
                && update.operand(0).type().equals(update.type())) {
            return update.operand(0) instanceof Variable original ? original.name() : nameFor(update.operand(0));
        }
        return Exprs.is(expression, Primitive.ELEMENT) && expression.type() instanceof Type.ArrayOf ? "row" : "value";
    }
}
