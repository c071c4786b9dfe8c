package ropewalk.codegen.procedure;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Effects;
import ropewalk.procedure.Kernel;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;
import ropewalk.types.Type;

/**
 * How procedures call each other as routines, which have neither globals nor references. A routine takes its
 * procedure's parameters, then the globals that it uses, then what has been printed. It gives the procedure's value,
 * then the scalars that it changes for its caller, then what has been printed.
 */
final class Convention {
    private final Unit unit;
    private final Effects effects;
    private final boolean passesParts;
    private final Variable printed = new Variable("printed", new Type.ArrayOf(Type.Scalar.DOUBLE));

    Convention(Kernel kernel) {
        this.unit = kernel.unit();
        this.effects = new Effects(unit);
        this.passesParts =
                effects.stepsOf(kernel.procedure()).flatMap(Steps::calls).anyMatch(this::passesPart);
    }

    private boolean passesPart(Step.Call call) {
        List<Variable> parameters = procedure(call.procedure()).parameters();
        return IntStream.range(0, parameters.size())
                .anyMatch(k -> parameters.get(k).type() instanceof Type.Dense
                        && Exprs.is(call.arguments().get(k), Primitive.CELL));
    }

    Unit unit() {
        return unit;
    }

    Procedure procedure(String name) {
        return unit.procedure(name).orElseThrow();
    }

    Variable printed() {
        return printed;
    }

    /** Whether an array's buffer is followed by the index at which the array starts. */
    boolean passesStarts() {
        return passesParts;
    }

    /** The dimensions whose extents follow, since a subscript needs them and the declaration does not give them. */
    static List<Integer> passedExtents(Declaration array) {
        List<Integer> inner = array.slowestFirst(
                IntStream.range(0, array.dimensions().size()).boxed().toList());
        return inner.stream()
                .skip(1)
                .filter(dimension -> array.dimensions().get(dimension).extent() == null)
                .toList();
    }

    List<Declaration> taken(Procedure procedure) {
        List<Declaration> taken = new ArrayList<>();
        procedure.parameters().forEach(parameter -> taken.add(unit.declarationOf(parameter)));
        taken.addAll(effects.globalsOf(procedure));
        return taken;
    }

    /** A call's arguments, with the globals after them. */
    List<Expr> passed(Procedure procedure, List<Expr> arguments) {
        List<Expr> passed = new ArrayList<>(arguments);
        effects.globalsOf(procedure).forEach(global -> passed.add(global.variable()));
        return passed;
    }

    boolean givesBack(Procedure procedure, Declaration taken) {
        return !taken.isArray()
                && taken.scope() != Declaration.Scope.PARAMETER
                && effects.writes(procedure, taken.variable());
    }

    boolean prints(Procedure procedure) {
        return effects.prints(procedure);
    }
}
