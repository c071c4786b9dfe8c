package ropewalk.codegen.dropin;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import ropewalk.c.Assumption;
import ropewalk.codegen.c.CLiterals;
import ropewalk.codegen.printer.Code;
import ropewalk.codegen.printer.Code.Level;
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
        return new Apartness(scop).obstacle();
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
        new Apartness(scop).test(printer, prelude).ifPresent(tests::add);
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
}
