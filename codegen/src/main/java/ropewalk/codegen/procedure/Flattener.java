package ropewalk.codegen.procedure;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Operation;
import ropewalk.ir.Primitive;
import ropewalk.ir.Rewrite;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.procedure.Cells;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Storage;
import ropewalk.source.CompileError;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Rewrites one routine's statements so that dense arrays are buffers, and calls are statements by the {@link Convention}. */
final class Flattener {
    private final Convention convention;
    private final Map<Variable, Declaration> declarations;
    private final Map<Variable, FlatArray> arrays = new HashMap<>();

    Flattener(Convention convention, Map<Variable, Declaration> declarations) {
        this.convention = convention;
        this.declarations = declarations;
    }

    /** Makes an array known, and adds the statements that fix its bounds. */
    FlatArray shape(Declaration array, Expr start, FlatArray.OpenExtents open, List<Statement> out) {
        FlatArray flat = FlatArray.of(array, start, open, bound -> expression(bound, out), out);
        arrays.put(array.variable(), flat);
        return flat;
    }

    FlatArray arrayOf(Expr variableOrCell) {
        return Objects.requireNonNull(arrays.get(Cells.variableOf(variableOrCell)));
    }

    List<Statement> block(List<Statement> statements) {
        List<Statement> out = new ArrayList<>();
        List<Statement> releases = new ArrayList<>();
        for (Statement statement : statements) {
            if (statement instanceof Statement.Declare declare
                    && declare.target().type() instanceof Type.Dense) {
                releases.add(
                        0,
                        allocate(Objects.requireNonNull(declarations.get(declare.target())), out)
                                .release());
            } else {
                statement(statement, out);
            }
        }
        out.addAll(releases);
        return out;
    }

    FlatArray allocate(Declaration array, List<Statement> out) {
        FlatArray flat = shape(array, FlatArray.ZERO, unused -> FlatArray.ZERO, out);
        out.add(flat.allocation());
        for (int k = 0; k < array.initial().size(); k++) {
            out.add(flat.store(Expr.Constant.of(k), expression(array.initial().get(k), out)));
        }
        return flat;
    }

    private void statement(Statement statement, List<Statement> out) {
        if (statement instanceof Statement.Assign assign) {
            assign(assign.target(), expression(assign.value(), out), out);
        } else if (statement instanceof Statement.Perform perform && Exprs.is(perform.effect(), Primitive.WRITE)) {
            Expr.Apply write = (Expr.Apply) perform.effect();
            assign(write.operand(0), expression(write.operand(1), out), out);
        } else if (statement instanceof Statement.Call call
                && convention.unit().procedure(call.routine()).isPresent()) {
            call(call.routine(), call.arguments(), call.span(), out);
        } else if (statement instanceof Statement.Call call) {
            List<Expr> arguments = new ArrayList<>();
            for (Expr argument : call.arguments()) {
                if (argument.type() instanceof Type.Dense || Exprs.is(argument, Primitive.CELL)) {
                    arguments.addAll(List.of(arrayOf(argument).buffer(), indexOf(argument, out)));
                } else {
                    arguments.add(expression(argument, out));
                }
            }
            out.add(new Statement.Call(call.results(), call.routine(), arguments, call.span()));
        } else if (statement instanceof Statement.While loop) {
            List<Statement> head = block(loop.head());
            Expr condition = expression(loop.condition(), head);
            out.add(new Statement.While(head, condition, block(loop.body()), loop.span()));
        } else {
            out.add(Rewrite.blocks(Rewrite.expressions(statement, held -> expression(held, out)), this::block));
        }
    }

    private void assign(Expr target, Expr value, List<Statement> out) {
        if (target instanceof Variable scalar) {
            Declaration declaration = declarations.get(scalar);
            out.add(new Statement.Assign(
                    scalar, declaration == null ? value : Conversions.stored(value, declaration.storage())));
        } else {
            out.add(arrayOf(target).store(indexOf(target, out), value));
        }
    }

    private Expr indexOf(Expr variableOrCell, List<Statement> out) {
        FlatArray array = arrayOf(variableOrCell);
        return variableOrCell instanceof Expr.Apply cell
                ? array.indexOf(Cells.subscriptsOf(cell).stream()
                        .map(subscript -> expression(subscript, out))
                        .toList())
                : array.start();
    }

    /** Adds the calls that an expression makes. A dense array by itself stands for its buffer. */
    Expr expression(Expr expression, List<Statement> out) {
        if (expression instanceof Variable variable) {
            Declaration declaration = declarations.get(variable);
            if (declaration != null && declaration.scope() == Declaration.Scope.MACRO) {
                return expression(declaration.initial().get(0), out);
            }
            return variable.type() instanceof Type.Dense ? arrayOf(variable).buffer() : variable;
        }
        if (!(expression instanceof Expr.Apply apply)) {
            return expression;
        } else if (apply.operation() instanceof Operation.Invoke invoke) {
            return call(invoke.procedure(), apply.operands(), apply.span(), out).orElseThrow();
        } else if (apply.operation() == Primitive.CELL) {
            Expr index = indexOf(apply, out);
            return new Expr.Apply(Primitive.LOAD, List.of(arrayOf(apply).buffer(), index), apply.type(), apply.span());
        } else if (apply.operation() == Primitive.ORIGIN) {
            return arrayOf(apply.operand(0)).start();
        } else if (apply.operation() == Primitive.SIZE || apply.operation() == Primitive.LOWER_BOUND) {
            FlatArray array = arrayOf(apply.operand(0));
            return (apply.operation() == Primitive.SIZE ? array.extents() : array.lows())
                    .get((int) Exprs.valueOf(apply.operand(1)).orElseThrow());
        } else if (apply.operation() == Primitive.CHOOSE) {
            return choice(apply, out);
        } else if (apply.operation() == Primitive.CAST) {
            return Conversions.cast(expression(apply.operand(0), out), apply.type());
        }
        return Rewrite.operands(apply, operand -> expression(operand, out));
    }

    private Expr choice(Expr.Apply apply, List<Statement> out) {
        Expr condition = expression(apply.operand(0), out);
        List<Statement> then = new ArrayList<>();
        List<Statement> otherwise = new ArrayList<>();
        Expr first = expression(apply.operand(1), then);
        Expr second = expression(apply.operand(2), otherwise);
        if (then.isEmpty() && otherwise.isEmpty()) {
            return apply.with(List.of(condition, first, second));
        }
        Variable chosen = new Variable("chosen", apply.type());
        then.add(new Statement.Assign(chosen, first));
        otherwise.add(new Statement.Assign(chosen, second));
        out.add(new Statement.Declare(chosen));
        out.add(new Statement.If(condition, then, otherwise));
        return chosen;
    }

    /** Gives the procedure's value, if it has one. */
    Optional<Expr> call(String name, List<Expr> written, Span span, List<Statement> out) {
        Procedure callee = convention.procedure(name);
        List<Declaration> taken = convention.taken(callee);
        List<Expr> passed = convention.passed(callee, written);
        List<Expr> arguments = new ArrayList<>();
        List<Variable> results = new ArrayList<>();
        List<Statement> copies = new ArrayList<>();
        Storage value = callee.result();
        if (value != null) {
            results.add(new Variable(name + "_value", value.type()));
        }
        for (int k = 0; k < taken.size(); k++) {
            if (taken.get(k).isArray()) {
                passArray(passed.get(k), taken.get(k), span, arguments, out);
            } else if (convention.givesBack(callee, taken.get(k))) {
                Expr place = pinned(passed.get(k), out);
                Variable changed = new Variable(taken.get(k).variable().name(), place.type());
                arguments.add(expression(place, out));
                results.add(changed);
                if (Cells.isPlace(place)) {
                    assign(place, changed, copies);
                }
            } else {
                arguments.add(Conversions.stored(
                        expression(passed.get(k), out), taken.get(k).storage()));
            }
        }
        if (convention.prints(callee)) {
            Variable longer = new Variable("printed", convention.printed().type());
            arguments.add(convention.printed());
            results.add(longer);
            copies.add(new Statement.Assign(convention.printed(), longer));
        }
        out.add(new Statement.Call(results, name, arguments, span));
        out.addAll(copies);
        return value == null ? Optional.empty() : Optional.of(results.get(0));
    }

    /** A cell whose subscripts are evaluated now, since the callee may change what they mention. */
    private Expr pinned(Expr place, List<Statement> out) {
        return !Exprs.is(place, Primitive.CELL)
                ? place
                : Rewrite.operands(place, operand -> {
                    if (operand.type() instanceof Type.Dense) {
                        return operand;
                    }
                    Variable subscript = new Variable("at", operand.type());
                    out.add(new Statement.Let(subscript, expression(operand, out)));
                    return subscript;
                });
    }

    private void passArray(Expr argument, Declaration parameter, Span span, List<Expr> arguments, List<Statement> out) {
        FlatArray array = Cells.rootOf(argument).map(arrays::get).orElse(null);
        if (array == null || array.declaration().storage() != parameter.storage()) {
            throw new CompileError(
                    span,
                    "the argument for " + parameter.variable() + " is not an array of its type, which only the"
                            + " language's own compiler can pass: use --target openmp");
        }
        arguments.add(array.buffer());
        if (convention.passesStarts()) {
            arguments.add(indexOf(argument, out));
        }
        int dropped = array.extents().size() - parameter.dimensions().size();
        Convention.passedExtents(parameter)
                .forEach(dimension -> arguments.add(array.extents().get(dimension + dropped)));
    }
}
