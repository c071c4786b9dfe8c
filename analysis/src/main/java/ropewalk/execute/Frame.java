package ropewalk.execute;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import ropewalk.interpret.ProgramFault;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Operation;
import ropewalk.ir.Primitive;
import ropewalk.ir.Variable;
import ropewalk.procedure.Cells;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Unit;
import ropewalk.source.Span;

/** The variables of one call, and the expressions over them. */
final class Frame implements ToLongFunction<Variable> {
    /** What all the calls of one run share. */
    record World(Unit unit, Observer observer, Map<Variable, Place> globals, List<Double> printed) {}

    private static final long[] NO_SUBSCRIPTS = {};
    private static final int DEEPEST = 2_000;

    private final World world;
    private final int depth;
    private final Map<Variable, Place> locals = new HashMap<>();

    Frame(Unit unit, Observer observer) {
        this(new World(unit, observer, new HashMap<>(), new ArrayList<>()), 0);
    }

    private Frame(World world, int depth) {
        this.world = world;
        this.depth = depth;
    }

    World world() {
        return world;
    }

    boolean isOutermost() {
        return depth == 0;
    }

    /** A variable that has no place yet is given one. */
    Place placeOf(Variable variable) {
        Place place = locals.getOrDefault(variable, world.globals().get(variable));
        return place != null ? place : declare(variable);
    }

    Place declare(Variable variable) {
        Declaration declaration = world.unit().declarationOf(variable);
        Place place = Place.allocate(declaration, lows(declaration), extents(declaration));
        bind(declaration, place);
        for (int k = 0; k < Math.min(declaration.initial().size(), place.size()); k++) {
            place.store(k, evaluate(declaration.initial().get(k)));
        }
        return place;
    }

    void bind(Declaration declaration, Place place) {
        boolean lasting =
                declaration.scope() == Declaration.Scope.GLOBAL || declaration.scope() == Declaration.Scope.MACRO;
        (lasting ? world.globals() : locals).put(declaration.variable(), place);
    }

    long[] lows(Declaration array) {
        return array.dimensions().stream()
                .mapToLong(dimension -> integer(dimension.low()))
                .toArray();
    }

    long[] extents(Declaration array) {
        return array.dimensions().stream()
                .mapToLong(
                        dimension -> dimension.extent() == null ? Place.OPEN : Math.max(0, integer(dimension.extent())))
                .toArray();
    }

    @Override
    public long applyAsLong(Variable variable) {
        Place place = placeOf(variable);
        return ((Number) place.load(place.start())).longValue();
    }

    long integer(Expr expression) {
        return ((Number) evaluate(expression)).longValue();
    }

    Object evaluate(Expr expression) {
        if (expression instanceof Expr.Constant constant) {
            return constant.value() instanceof Character code ? Integer.valueOf(code) : constant.value();
        } else if (expression instanceof Variable || Exprs.is(expression, Primitive.CELL)) {
            return placeOf(Cells.variableOf(expression)).load(touch(expression, false));
        }
        Expr.Apply apply = (Expr.Apply) expression;
        if (apply.operation() instanceof Operation.Invoke invoke) {
            Object value = call(invoke.procedure(), apply.operands(), apply.span());
            if (value == null) {
                throw new ProgramFault(apply.span(), invoke.procedure() + " ends without returning a value");
            }
            return value;
        } else if (apply.operation() == Primitive.CHOOSE) {
            return evaluate(apply.operand((Boolean) evaluate(apply.operand(0)) ? 1 : 2));
        }
        List<Object> operands = new ArrayList<>(2);
        for (Expr operand : apply.operands()) {
            operands.add(evaluate(operand));
        }
        return Operations.apply(apply, operands);
    }

    void assign(Expr target, Object value) {
        placeOf(Cells.variableOf(target)).store(touch(target, true), value);
    }

    private int touch(Expr place, boolean writes) {
        long[] subscripts = subscriptsOf(place);
        int at = find(place, subscripts);
        world.observer().access(Cells.variableOf(place), subscripts, writes);
        return at;
    }

    private int find(Expr place, long[] subscripts) {
        Place found = placeOf(Cells.variableOf(place));
        return place instanceof Expr.Apply cell ? found.find(subscripts, cell.span()) : found.start();
    }

    private long[] subscriptsOf(Expr place) {
        if (!(place instanceof Expr.Apply cell)) {
            return NO_SUBSCRIPTS;
        }
        long[] subscripts = new long[cell.operands().size() - 1];
        for (int k = 0; k < subscripts.length; k++) {
            subscripts[k] = integer(cell.operand(k + 1));
        }
        return subscripts;
    }

    @Nullable
    Object call(String name, List<Expr> arguments, Span span) {
        Procedure callee = world.unit()
                .procedure(name)
                .orElseThrow(() -> new ProgramFault(span, "this file does not define " + name));
        if (depth >= DEEPEST) {
            throw new ProgramFault(span, "calls are nested over " + DEEPEST + " deep: a recursion may never end");
        }
        Frame inner = new Frame(world, depth + 1);
        // Scalars go first, since the arrays' extents may mention them.
        for (boolean arrays : new boolean[] {false, true}) {
            for (int k = 0; k < arguments.size(); k++) {
                Declaration parameter =
                        world.unit().declarationOf(callee.parameters().get(k));
                if (parameter.isArray() == arrays) {
                    pass(arguments.get(k), parameter, inner);
                }
            }
        }
        return new Control(inner).run(callee);
    }

    private void pass(Expr argument, Declaration parameter, Frame inner) {
        if (parameter.scope() == Declaration.Scope.REFERENCE && Cells.isPlace(argument)) {
            int from = find(argument, subscriptsOf(argument));
            inner.bind(
                    parameter,
                    placeOf(Cells.variableOf(argument))
                            .share(from, parameter, inner.lows(parameter), inner.extents(parameter)));
        } else {
            inner.declare(parameter.variable()).store(0, evaluate(argument));
        }
    }
}
