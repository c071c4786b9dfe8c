package ropewalk.lower;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import ropewalk.if1.If1Module;
import ropewalk.if1.text.If1Reader;
import ropewalk.ir.Expr;
import ropewalk.ir.Exprs;
import ropewalk.ir.LoopResult;
import ropewalk.ir.Primitive;
import ropewalk.ir.Program;
import ropewalk.ir.Routine;
import ropewalk.ir.Statement;
import ropewalk.ir.Trees;
import ropewalk.ir.Variable;
import ropewalk.sisal.SisalFrontEnd;
import ropewalk.source.CompileError;
import ropewalk.source.Source;
import ropewalk.testing.Repository;

/** The shapes that the analysis of nests relies on. What lowered programs compute is tested with the code generator. */
class LoweringTest {
    private static If1Module module(String results, String body) {
        return SisalFrontEnd.compile(new Source(
                "shape.sis",
                "define main function main(n: integer; a: array[integer]; b: array[array[real]] returns " + results
                        + ") " + body + " end function"));
    }

    private static Routine lower(String results, String body) {
        return Lowering.lower(module(results, body), "main").entry();
    }

    private static List<Statement.Forall> foralls(Routine routine) {
        return Trees.statements(routine.body())
                .filter(Statement.Forall.class::isInstance)
                .map(Statement.Forall.class::cast)
                .toList();
    }

    private static List<String> kinds(List<Statement> statements) {
        return statements.stream()
                .map(statement -> statement.getClass().getSimpleName())
                .toList();
    }

    @Test
    void aCrossIsANestWhoseOuterValueIsTheInnerResult() {
        List<Statement.Forall> nest = foralls(
                lower(
                        "array[array[real]]",
                        "for i in n * 2, 9 cross j in 0, n + 1 returns array of if i > j then b[i, j - 1] else 0.0 end if end for"));
        assertThat(nest).extracting(loop -> loop.index().name()).containsExactly("i", "j");
        assertThat(nest.get(0).results().get(0).value())
                .isSameAs(nest.get(1).results().get(0).target());
        assertThat(nest)
                .allSatisfy(
                        loop -> assertThat(((LoopResult.Gather) loop.results().get(0)).lowerBound())
                                .isEqualTo(loop.low()));

        assertThat(nest.get(1).body()).isEmpty();
        Expr.Apply choice = (Expr.Apply) nest.get(1).results().get(0).value();
        assertThat(choice.operation()).isEqualTo(Primitive.CHOOSE);
        assertThat(Trees.subexpressions(choice.operand(0))).noneMatch(part -> Exprs.is(part, Primitive.CHOOSE));
        assertThat(((Expr.Apply) choice.operand(1)).span().text()).isEqualTo("b[i, j - 1]");
    }

    @Test
    void aDotChecksItsLengthsAndFollowsItsFirstGenerator() {
        Routine routine = lower("integer", "for x in a at i dot k in 3, n returns value of sum x * k end for");
        assertThat(kinds(routine.body())).containsExactly("Perform", "Forall");
        Statement.Forall loop = foralls(routine).get(0);
        assertThat(loop.low()).isEqualTo(Exprs.lowerBound(routine.parameters().get(1)));
        assertThat(loop.index().name()).isEqualTo("i");
        assertThat(Trees.bound(loop.body())).extracting(Variable::name).containsExactly("x", "k");
    }

    @Test
    void carriedVariablesChangeOnlyAtTheEndOfAPass() {
        Routine routine = lower(
                "integer",
                "for initial k := 0; s := 1 while k < n repeat k := old k + 1; s := old s * a[k] returns value of s end for");
        assertThat(kinds(routine.body())).containsExactly("Declare", "Assign", "Declare", "Assign", "While");
        assertThat(kinds(((Statement.While) routine.body().get(4)).body()))
                .containsExactly("Let", "Let", "Assign", "Assign");
    }

    @Test
    void inOscsGraphsTooEveryGatherStartsWhereItsLoopDoes() {
        for (String name :
                List.of("forall-cross", "forall-dot", "forall-elements-at", "forall-masks", "forall-range-bounds")) {
            Path file = Repository.path("test-support/data/sisal/valid/" + name + ".if1");
            Routine routine = Lowering.lower(If1Reader.read(new Source(name, Repository.read(file))), "main")
                    .entry();
            assertThat(Trees.subexpressions(routine.body()))
                    .as(name)
                    .noneMatch(part -> Exprs.is(part, Primitive.SET_LOWER));
            assertThat(foralls(routine))
                    .isNotEmpty()
                    .allSatisfy(loop -> assertThat(loop.results())
                            .as(name)
                            .allMatch(result -> !(result instanceof LoopResult.Gather gather)
                                    || gather.lowerBound().equals(loop.low())));
        }
    }

    @Test
    void noRoutineCallsARecursiveEntry() {
        Program program = Lowering.lower(module("integer", "if n = 0 then 0 else main(n - 1, a, b) end if"), "MAIN");
        assertThat(program.routines()).hasSize(1);
        assertThat(program.all().stream()
                        .flatMap(routine -> Trees.statements(routine.body()))
                        .filter(Statement.Call.class::isInstance))
                .hasSize(2)
                .noneMatch(call ->
                        ((Statement.Call) call).routine().equals(program.entry().name()));
    }

    @Test
    void aMissingEntryIsNamed() {
        assertThatThrownBy(() -> Lowering.lower(module("integer", "n"), "start"))
                .isInstanceOf(CompileError.class)
                .hasMessage("error: there is no function named start");
    }
}
