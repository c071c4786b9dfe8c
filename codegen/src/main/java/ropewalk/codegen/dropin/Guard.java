package ropewalk.codegen.dropin;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import ropewalk.c.Assumption;
import ropewalk.codegen.c.CLiterals;
import ropewalk.codegen.printer.Code;
import ropewalk.codegen.printer.Code.Level;
import ropewalk.codegen.printer.Lines;
import ropewalk.codegen.scop.Footprint;
import ropewalk.codegen.scop.SetLowering;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.procedure.Declaration;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Storage;
import ropewalk.scop.Scop;
import ropewalk.types.Type;

/**
 * What must hold for new code to do what a region's text does.
 *
 * @param whenCompiled a condition for {@code #if}
 * @param whenRun a condition in C, at the start of the region
 */
public record Guard(Optional<String> whenCompiled, Optional<Code> whenRun) {
    /** Why it cannot be tested that a region's arrays are apart, as a clause. */
    public static Optional<String> obstacle(Scop scop) {
        SetLowering sets = SetLowering.of(scop);
        for (Variable variable : suspects(scop)) {
            Declaration declaration = scop.unit().declarationOf(variable);
            if (hasRowPointers(declaration)) {
                return Optional.of("the rows of " + variable + " may lie anywhere, and so may overlap");
            } else if (declaration.isArray() && rows(scop, variable, sets).isEmpty()) {
                return Optional.of("how far it reaches into " + variable
                        + " is not known, so it may overlap another array; restrict would rule that out");
            }
        }
        return Optional.empty();
    }

    /** The region must have no {@link #obstacle}. */
    public static Guard of(Scop scop, List<Assumption> macros, Prelude prelude) {
        CellExpressions printer = new CellExpressions(Variable::name, scop.unit(), Map.of(), prelude);
        List<String> defined = new ArrayList<>();
        List<Code> tests = new ArrayList<>();
        for (Assumption assumption : macros) {
            if (assumption instanceof Assumption.Defined macro) {
                defined.add((macro.defined() ? "" : "!") + "defined(" + macro.name() + ")");
            } else if (assumption instanceof Assumption.Value macro) {
                tests.add(plain(macro.name(), prelude));
                tests.add(new Code(macro.name() + " == " + macro.value(), Level.EQUALITY));
            } else if (assumption instanceof Assumption.Spelling macro) {
                Code text = Code.primary(CLiterals.string(macro.text().getBytes(StandardCharsets.UTF_8)));
                tests.add(Code.call(prelude.use(Helper.SPELT), List.of(text, Code.primary(macro.name()))));
            }
        }
        List<Declaration> used = mentioned(scop).map(scop.unit()::declarationOf).toList();
        used.stream()
                .filter(declaration -> declaration.scope() == Declaration.Scope.MACRO)
                .filter(declaration -> declaration.storage() == Storage.INT32)
                .forEach(macro -> tests.add(plain(macro.variable().name(), prelude)));
        if (used.stream().anyMatch(declaration -> declaration.storage().type() == Type.Scalar.LONG)) {
            tests.add(new Code("sizeof(long) == 8", Level.EQUALITY));
        }
        scop.assumptions().forEach(assumption -> tests.add(printer.of(assumption)));
        apart(scop, printer, prelude).ifPresent(tests::add);
        return new Guard(
                defined.stream().reduce((first, second) -> first + " && " + second),
                tests.stream().distinct().reduce((first, second) -> Code.infix(first, "&&", second, Level.AND)));
    }

    boolean isTrivial() {
        return whenCompiled.isEmpty() && whenRun.isEmpty();
    }

    private static Code plain(String macro, Prelude prelude) {
        return Code.call(prelude.use(Helper.PLAIN), List.of(Code.primary(macro)));
    }

    /** The variables that the region's text names. */
    static Stream<Variable> mentioned(Scop scop) {
        return Steps.all(scop.steps())
                .flatMap(step -> Stream.concat(
                        Steps.expressions(step).stream(),
                        step instanceof Step.Count loop ? Stream.of(loop.counter()) : Stream.empty()))
                .flatMap(held -> Trees.free(held).stream())
                .distinct();
    }

    static boolean hasRowPointers(Declaration declaration) {
        return declaration.order() == Declaration.Order.ROW_POINTERS
                && declaration.dimensions().size() > 1;
    }

    /** Those that are written come first. */
    private static Set<Variable> suspects(Scop scop) {
        Set<Variable> suspects = written(scop);
        overlaps(scop).forEach(pair -> suspects.add(pair.other()));
        return suspects;
    }

    private static Set<Variable> written(Scop scop) {
        return overlaps(scop).map(Scop.Overlap::written).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** An array that no instruction touches is in code that never runs. */
    private static Stream<Scop.Overlap> overlaps(Scop scop) {
        return scop.overlaps().stream()
                .filter(pair -> Stream.of(pair.written(), pair.other())
                        .allMatch(variable -> scop.memory().containsKey(variable)
                                || !scop.unit().declarationOf(variable).isArray()));
    }

    private static Optional<SetLowering.Interval> rows(Scop scop, Variable array, SetLowering sets) {
        return new Footprint(scop, scop.memoryOf(array)).reach(0, sets);
    }

    private static Optional<Code> apart(Scop scop, CellExpressions printer, Prelude prelude) {
        SetLowering sets = SetLowering.of(scop);
        List<String> stretches = new ArrayList<>();
        for (Variable variable : suspects(scop)) {
            String name = variable.name();
            if (scop.unit().declarationOf(variable).isArray()) {
                SetLowering.Interval rows = rows(scop, variable, sets).orElseThrow();
                stretches.add(
                        offset(name, rows.low(), printer) + ", " + offset(name, Exprs.add(rows.high(), 1), printer));
            } else {
                stretches.add("&" + name + ", &" + name + " + 1");
            }
        }
        String ends = stretches.stream().map(Lines::nested).collect(Collectors.joining("," + Lines.GAP));
        return stretches.isEmpty()
                ? Optional.empty()
                : Optional.of(Code.call(
                        prelude.use(Helper.APART),
                        List.of(
                                Code.primary(Integer.toString(written(scop).size())),
                                Code.primary(Integer.toString(stretches.size())),
                                Code.primary("(const void *[]) {" + ends + "}"))));
    }

    private static String offset(String array, Expr rows, CellExpressions printer) {
        return Exprs.valueOf(rows).orElse(1) == 0
                ? array
                : Code.infix(Code.primary(array), "+", printer.of(rows), Level.SUM)
                        .text();
    }
}
