package ropewalk.codegen.procedure;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.LoopResult;
import ropewalk.ir.Primitive;
import ropewalk.ir.Program;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Effects;
import ropewalk.procedure.Kernel;
import ropewalk.source.Span;
import ropewalk.types.Type;

/**
 * Makes a whole program of a kernel. Its entry copies FIBRE's nested arrays into buffers, calls the kernel, and builds
 * the results. Its variables are assigned freely, so it must be printed with plain options, which optimise no loop.
 */
public final class KernelLowering {
    private final Kernel kernel;
    private final Convention convention;
    private final Flattener flattener;
    private final List<Statement> body = new ArrayList<>();
    private final List<FlatArray> arrays = new ArrayList<>();

    private KernelLowering(Kernel kernel) {
        this.kernel = kernel;
        this.convention = new Convention(kernel);
        this.flattener = new Flattener(convention, kernel.unit().declarations());
    }

    /** The program runs on rank 0 alone. */
    public static Program lower(Kernel kernel, List<RegionCode> regions) {
        KernelLowering lowering = new KernelLowering(kernel.runnable());
        List<Routine> routines = new Effects(kernel.unit())
                .reachedFrom(kernel.procedure()).stream()
                        .map(procedure -> new ProcedureLowering(
                                        procedure,
                                        procedure
                                                .name()
                                                .equals(kernel.procedure().name()),
                                        lowering.convention,
                                        regions)
                                .routine())
                        .toList();
        return new Program(lowering.start(), routines, false);
    }

    /**
     * Makes a routine of one that is not the user's, and has dense arrays. A call passes it each of those as a variable, or
     * as the cell at which it starts, and after the scalars that give its bounds.
     */
    public static Routine flatten(Kernel kernel, Routine routine, Map<Variable, Declaration> declarations) {
        Map<Variable, Declaration> all = new HashMap<>(kernel.unit().declarations());
        all.putAll(declarations);
        Flattener flattener = new Flattener(new Convention(kernel), all);
        List<Variable> parameters = new ArrayList<>();
        List<Statement> body = new ArrayList<>();
        for (Variable parameter : routine.parameters()) {
            if (parameter.type() instanceof Type.Dense) {
                Variable start = new Variable(parameter.name() + "_start", Type.Scalar.INTEGER);
                Declaration array = Objects.requireNonNull(all.get(parameter));
                parameters.add(flattener
                        .shape(array, start, unused -> FlatArray.ZERO, body)
                        .buffer());
                parameters.add(start);
            } else {
                parameters.add(parameter);
            }
        }
        body.addAll(flattener.block(routine.body()));
        return new Routine(routine.name(), parameters, body, List.of(), routine.comment(), routine.span());
    }

    private Routine start() {
        List<Type> types = kernel.signature().parameters();
        List<Variable> parameters = new ArrayList<>();
        kernel.inputNames().forEach(name -> parameters.add(new Variable(name, types.get(parameters.size()))));
        // Scalars go first, since the arrays' extents may mention them.
        for (boolean isArray : new boolean[] {false, true}) {
            convention.taken(kernel.procedure()).stream()
                    .filter(taken -> taken.isArray() == isArray)
                    .forEach(taken -> {
                        int position = kernel.inputs().indexOf(taken);
                        if (position < 0) {
                            initialise(taken);
                        } else {
                            read(taken, parameters.get(position));
                        }
                    });
        }
        if (kernel.prints()) {
            Variable printed = convention.printed();
            body.add(new Statement.Declare(printed));
            body.add(
                    new Statement.Assign(printed, Expr.Apply.of(Primitive.BUILD, printed.type(), Expr.Constant.of(1))));
        }
        List<Expr> results = new ArrayList<>();
        flattener
                .call(
                        kernel.procedure().name(),
                        List.copyOf(kernel.procedure().parameters()),
                        kernel.procedure().span(),
                        body)
                .ifPresent(value -> results.add(printable(value)));
        kernel.outputs()
                .forEach(output -> results.add(
                        output.isArray()
                                ? nested(flattener.arrayOf(output.variable()), List.of(), body)
                                : printable(output.variable())));
        if (kernel.prints()) {
            results.add(convention.printed());
        }
        arrays.forEach(array -> body.add(array.release()));
        return new Routine(
                "start " + kernel.procedure().name(),
                parameters,
                body,
                results,
                List.of("Lays the input out as " + kernel.procedure().name() + " declares it, and builds the results."),
                Span.NONE);
    }

    private static Expr printable(Expr scalar) {
        return scalar.type() == Type.Scalar.LONG ? Exprs.cast(scalar, Type.Scalar.DOUBLE) : scalar;
    }

    private void initialise(Declaration global) {
        if (global.isArray()) {
            arrays.add(flattener.allocate(global, body));
        } else {
            Expr zero = Exprs.number(global.variable().type(), 0);
            read(
                    global,
                    flattener.expression(
                            Stream.concat(global.initial().stream(), Stream.of(zero))
                                    .findFirst()
                                    .orElseThrow(),
                            body));
        }
    }

    private void read(Declaration input, Expr given) {
        if (input.isArray()) {
            FlatArray array = flattener.shape(input, FlatArray.ZERO, dimension -> firstSize(given, dimension), body);
            arrays.add(array);
            body.add(array.allocation());
            body.addAll(copy(given, array, List.of()));
        } else {
            body.add(new Statement.Declare(input.variable()));
            body.add(new Statement.Assign(input.variable(), Conversions.stored(given, input.storage())));
        }
    }

    /** The size of the first array so many levels down, or 0 if there is none. */
    private static Expr firstSize(Expr nested, int level) {
        return level == 0
                ? Exprs.size(nested)
                : Exprs.choose(
                        Exprs.less(FlatArray.ZERO, Exprs.size(nested)),
                        firstSize(Exprs.element(nested, Exprs.lowerBound(nested), Span.NONE), level - 1),
                        FlatArray.ZERO);
    }

    private static List<Statement> copy(Expr nested, FlatArray array, List<Expr> subscripts) {
        int level = subscripts.size();
        if (level == array.extents().size()) {
            return List.of(array.store(array.indexOf(subscripts), nested));
        }
        Span span = array.declaration().span();
        Expr extent = array.extents().get(level);
        Variable index = new Variable("k", Type.Scalar.INTEGER);
        Variable item = new Variable("item", Exprs.elementType(nested.type()));
        List<Statement> inner = new ArrayList<>();
        inner.add(new Statement.Let(item, Exprs.element(nested, Exprs.add(Exprs.lowerBound(nested), index), span)));
        inner.addAll(copy(item, array, with(subscripts, Exprs.add(array.lows().get(level), index))));
        return List.of(
                new Statement.Perform(
                        new Expr.Apply(Primitive.FIT, List.of(Exprs.size(nested), extent), Type.Scalar.NULL, span)),
                new Statement.For(index, FlatArray.ZERO, Exprs.add(extent, -1), 1, inner));
    }

    private static Expr nested(FlatArray array, List<Expr> subscripts, List<Statement> out) {
        int level = subscripts.size();
        if (level == array.extents().size()) {
            return printable(array.load(array.indexOf(subscripts)));
        }
        Variable index = new Variable("k", Type.Scalar.INTEGER);
        List<Statement> inner = new ArrayList<>();
        Expr item = nested(array, with(subscripts, index), inner);
        Variable built =
                new Variable(array.buffer().name() + (level == 0 ? "_result" : "_row"), new Type.ArrayOf(item.type()));
        Expr low = array.lows().get(level);
        Expr high = Exprs.add(Exprs.add(low, array.extents().get(level)), -1);
        out.add(new Statement.Forall(
                index, low, high, inner, List.of(new LoopResult.Gather(built, item, null, low)), Span.NONE));
        return built;
    }

    private static List<Expr> with(List<Expr> subscripts, Expr next) {
        return Stream.concat(subscripts.stream(), Stream.of(next)).toList();
    }
}
