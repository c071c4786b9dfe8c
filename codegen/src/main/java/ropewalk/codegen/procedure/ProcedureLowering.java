package ropewalk.codegen.procedure;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Primitive;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Cells;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Procedure;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Storage;
import ropewalk.scop.Scop;
import ropewalk.source.Span;
import ropewalk.types.Type;

/** Makes a routine of one procedure, with its regions replaced. */
final class ProcedureLowering {
    private static final String END = ".return";

    private final Procedure procedure;
    private final boolean outermost;
    private final Convention convention;
    private final Map<Variable, Declaration> declarations;
    private final Flattener flattener;
    private final @Nullable Variable value;
    /** By the first step of each region, and then by the step that stands in for it. */
    private final IdentityHashMap<Step, RegionCode> regions = new IdentityHashMap<>();

    ProcedureLowering(Procedure procedure, boolean outermost, Convention convention, List<RegionCode> all) {
        this.procedure = procedure;
        this.outermost = outermost;
        this.convention = convention;
        this.declarations = new HashMap<>(convention.unit().declarations());
        for (RegionCode region : all) {
            regions.put(region.scop().steps().get(0), region);
            region.scop()
                    .memory()
                    .forEach((variable, memory) -> declarations.putIfAbsent(variable, memory.declaration()));
            region.declarations().forEach(declaration -> declarations.put(declaration.variable(), declaration));
        }
        this.flattener = new Flattener(convention, declarations);
        Storage result = procedure.result();
        this.value = result == null ? null : new Variable("result", result.type());
    }

    Routine routine() {
        List<Variable> parameters = new ArrayList<>();
        List<Statement> body = new ArrayList<>();
        List<Expr> results = new ArrayList<>();
        if (value != null) {
            results.add(value);
        }
        for (Declaration taken : convention.taken(procedure)) {
            parameters.addAll(taken.isArray() ? takeArray(taken, body) : List.of(taken.variable()));
            if (convention.givesBack(procedure, taken)) {
                results.add(taken.variable());
            }
        }
        if (convention.prints(procedure)) {
            Variable before =
                    new Variable("printed_before", convention.printed().type());
            parameters.add(before);
            body.add(new Statement.Declare(convention.printed()));
            body.add(new Statement.Assign(convention.printed(), before));
            results.add(convention.printed());
        }
        List<Step> steps = new ArrayList<>(prepared(procedure.body()));
        if (!steps.isEmpty()
                && steps.get(steps.size() - 1) instanceof Step.Goto last
                && last.label().equals(END)) {
            steps.remove(steps.size() - 1);
        }
        steps.add(new Step.Label(END, procedure.span()));
        body.addAll(flattener.block(withDeclarations(StepLowering.lower(steps, this::other))));
        return new Routine(procedure.name(), parameters, body, results, List.of(), procedure.span());
    }

    private List<Variable> takeArray(Declaration array, List<Statement> body) {
        String name = array.variable().name();
        List<Variable> parameters = new ArrayList<>();
        Map<Integer, Expr> extents = new HashMap<>();
        if (convention.passesStarts()) {
            parameters.add(new Variable(name + "_start", Type.Scalar.INTEGER));
        }
        for (int dimension : Convention.passedExtents(array)) {
            parameters.add(new Variable(name + "_length" + (dimension + 1), Type.Scalar.INTEGER));
            extents.put(dimension, parameters.get(parameters.size() - 1));
        }
        Expr start = convention.passesStarts() ? parameters.get(0) : FlatArray.ZERO;
        FlatArray flat =
                flattener.shape(array, start, dimension -> extents.getOrDefault(dimension, FlatArray.ZERO), body);
        parameters.add(0, flat.buffer());
        return parameters;
    }

    /** Declares the procedure's value, and any local that is used outside the list that declares it, as a region's may be. */
    private List<Statement> withDeclarations(List<Statement> statements) {
        List<Statement> all = new ArrayList<>();
        if (value != null) {
            all.add(new Statement.Declare(value));
        }
        Trees.mentioned(statements).stream()
                .filter(variable -> declarations.containsKey(variable)
                        && declarations.get(variable).scope() == Declaration.Scope.LOCAL)
                .forEach(local -> all.add(new Statement.Declare(local)));
        all.addAll(statements);
        return all;
    }

    /** Puts a stand-in for each region, and a jump to the end for each return. */
    private List<Step> prepared(List<Step> steps) {
        List<Step> out = new ArrayList<>();
        for (int at = 0; at < steps.size(); at++) {
            Step step = steps.get(at);
            RegionCode region = regions.get(step);
            if (region != null) {
                out.add(new Step.Opaque(
                        "a region", Set.of(), List.of(), region.scop().span()));
                regions.put(out.get(out.size() - 1), region);
                at += region.scop().steps().size() - 1;
            } else if (step instanceof Step.Return || (outermost && step instanceof Step.Stop)) {
                if (value != null && step instanceof Step.Return exit && exit.value() != null) {
                    Expr returned = Conversions.stored(exit.value(), Objects.requireNonNull(procedure.result()));
                    out.add(new Step.Assign(value, returned, step.span()));
                }
                out.add(new Step.Goto(END, step.span()));
            } else {
                out.add(Steps.withBlocks(step, this::prepared));
            }
        }
        return out;
    }

    private List<Statement> other(Step step) {
        if (step instanceof Step.Print print) {
            return print.items().stream().flatMap(item -> print(item).stream()).toList();
        }
        RegionCode region = regions.get(step);
        return region != null
                ? guarded(region)
                : List.of(new Statement.Let(
                        new Variable("stop", Type.Scalar.INTEGER),
                        new Expr.Apply(Primitive.ERROR, List.of(), Type.Scalar.INTEGER, step.span())));
    }

    private List<Statement> guarded(RegionCode region) {
        Scop scop = region.scop();
        Expr safe = scop.assumptions().stream().reduce(Exprs.TRUE, Exprs::and);
        for (Scop.Overlap pair : scop.overlaps()) {
            // Only a caller can make two arrays share a buffer, and only if their elements have one type.
            if (!outermost
                    && pair.written().type() instanceof Type.Dense written
                    && pair.other().type() instanceof Type.Dense other
                    && written.element() == other.element()) {
                safe = Exprs.and(
                        safe, Expr.Apply.of(Primitive.NOT_EQUAL, Type.Scalar.BOOLEAN, pair.written(), pair.other()));
            }
        }
        List<Statement> code = region.statements();
        return safe.equals(Exprs.TRUE) ? code : List.of(new Statement.If(safe, code, StepLowering.lower(scop.steps())));
    }

    private List<Statement> print(Expr item) {
        if (item instanceof Variable variable && variable.type() instanceof Type.Dense) {
            return printElements(Objects.requireNonNull(declarations.get(variable)), List.of());
        }
        Variable printed = convention.printed();
        return item.type() instanceof Type.Scalar
                ? List.of(new Statement.Assign(
                        printed,
                        Expr.Apply.of(
                                Primitive.ADD_HIGH,
                                printed.type(),
                                printed,
                                Conversions.cast(item, Type.Scalar.DOUBLE))))
                : List.of();
    }

    /** In the order of memory. The indices so far are those of the slowest dimensions. */
    private List<Statement> printElements(Declaration array, List<Expr> indices) {
        if (indices.size() == array.dimensions().size()) {
            return print(Cells.of(array.variable(), array.slowestFirst(indices), Span.NONE));
        }
        Declaration.Dimension dimension = array.slowestFirst(array.dimensions()).get(indices.size());
        Variable index = new Variable("k", dimension.low().type());
        Expr high = Exprs.add(
                Exprs.add(dimension.low(), Objects.requireNonNullElse(dimension.extent(), FlatArray.ZERO)), -1);
        List<Expr> longer = new ArrayList<>(indices);
        longer.add(index);
        return List.of(new Statement.For(
                index, dimension.low(), Exprs.cast(high, index.type()), 1, printElements(array, longer)));
    }
}
