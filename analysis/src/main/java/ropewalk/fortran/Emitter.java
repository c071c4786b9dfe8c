package ropewalk.fortran;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import ropewalk.ir.Expr;
import ropewalk.ir.Variable;
import ropewalk.parsing.Typed;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Gathers the steps of a block, with the temporaries and loops that array expressions need. */
final class Emitter {
    private final Variables variables;
    private List<Step> steps = new ArrayList<>();

    Emitter(Variables variables) {
        this.variables = variables;
    }

    void add(Step step) {
        steps.add(step);
    }

    void addAll(List<Step> more) {
        steps.addAll(more);
    }

    /** The steps that some work adds, which are kept out of the current block. */
    List<Step> collect(Runnable work) {
        List<Step> outer = steps;
        steps = new ArrayList<>();
        try {
            work.run();
            return List.copyOf(steps);
        } finally {
            steps = outer;
        }
    }

    int size() {
        return steps.size();
    }

    Variable temporary(String name, Type element, List<Expr> shape, Span span) {
        Variable variable = variables.makeUp(name, element, shape, span);
        add(new Step.Declare(variable, span));
        return variable;
    }

    /** A new variable that holds a value. */
    Variable store(String name, Value value, Span span) {
        Variable variable = temporary(name, value.type(), value.shape(), span);
        assign(whole(variable, value.shape(), span), value, span);
        return variable;
    }

    static Value whole(Variable temporary, List<Expr> shape, Span span) {
        return shape.isEmpty()
                ? Value.of(temporary)
                : new Value(shape, Typed.cell(temporary, List.copyOf(Value.POSITIONS.subList(0, shape.size())), span));
    }

    /** A scalar that can be evaluated again and again, since any function in it has been called already. */
    Expr once(Expr scalar, Span span) {
        return Steps.invokes(scalar) ? store("value", Value.of(scalar), span) : scalar;
    }

    /** Copies element by element, so the two must not overlap. */
    void assign(Value target, Value value, Span span) {
        forEach(target.shape(), span, at -> add(new Step.Assign(target.at(at), value.at(at), span)));
    }

    /** Loops over all positions in the order of memory. */
    void forEach(List<Expr> shape, Span span, Consumer<List<Variable>> body) {
        List<Variable> counters = new ArrayList<>();
        for (int k = 1; k <= shape.size(); k++) {
            counters.add(variables.makeUp("index" + k, Type.Scalar.INTEGER, List.of(), span));
        }
        List<Step> nest = collect(() -> body.accept(counters));
        Expr one = Expr.Constant.of(1);
        for (int k = 0; k < shape.size(); k++) {
            nest = List.of(
                    new Step.Count(counters.get(k), one, shape.get(k), one, Step.Direction.UP, true, nest, span));
        }
        addAll(nest);
    }
}
