package ropewalk.if1;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import ropewalk.interpret.Interpreter;
import ropewalk.interpret.Value;
import ropewalk.sisal.SisalFrontEnd;
import ropewalk.source.Source;

class LinkerTest {
    private static final String CALLS_F = """
            define main
            global F(n: integer returns integer)
            function helper(n: integer returns integer) n + 1 end function
            function main(returns integer) f(helper(1)) end function
            """;
    private static final String DEFINES_F = """
            define f
            function Helper(n: integer returns integer) n * 10 end function
            function helper_2(n: integer returns integer) n + 3 end function
            function f(n: integer returns integer) helper_2(helper(n)) end function
            """;

    @Test
    void resolvesImportsAndKeepsPrivateNamesApart() {
        If1Module module = link(CALLS_F, DEFINES_F);
        assertThat(module.imports()).isEmpty();
        assertThat(module.functions())
                .extracting(If1Function::name)
                .containsExactly("helper", "main", "Helper_3", "helper_2", "f");
        assertThat(Interpreter.run(module, "main", List.of())).containsExactly(new Value.Int(23));
    }

    @Test
    void keepsLibraryFunctionsApartFromPrivateOnesAndByPrecision() {
        If1Module module = link("""
                define main
                global single(returns real)
                global double(returns double_real)
                function sqrt(x: real returns real) -x end function
                function main(returns real, real, double_real) sqrt(4.0), single(), double() end function
                """, """
                define single
                global SQRT(x: real returns real)
                function single(returns real) sqrt(4.0) end function
                """, """
                define double
                global sqrt(x: double_real returns double_real)
                function double(returns double_real) sqrt(2.0d0) end function
                """);
        assertThat(module.imports()).extracting(If1Module.Import::name).containsExactly("sqrt", "sqrt");
        assertThat(Interpreter.run(module, "main", List.of()))
                .containsExactly(new Value.Real(-4), new Value.Real(2), new Value.DoubleReal(Math.sqrt(2)));
    }

    @Test
    void reportsWhatDoesNotFit() {
        assertThatThrownBy(() -> link(CALLS_F))
                .hasMessageContainingAll("file0.sis:2:", "none of the files has it in its define list");
        assertThatThrownBy(() -> link(CALLS_F, DEFINES_F.replace("define f", "define helper_2")))
                .hasMessageContaining("none of the files has it");
        assertThatThrownBy(() -> link(CALLS_F, "define f function f(x: real returns real) x end function"))
                .hasMessageContainingAll(
                        "declared as function(integer returns integer), but defined at file1.sis:1:",
                        "as function(real returns real)");
        assertThatThrownBy(() -> link(CALLS_F, DEFINES_F, DEFINES_F))
                .hasMessageContainingAll("file2.sis:4:", "f is also defined at file1.sis:4:");
        assertThatThrownBy(() -> link(CALLS_F.replace("F(", "sin(").replace(" f(", " sin(")))
                .hasMessageContaining("the library's sin must be declared as function(real returns real) or");
        assertThatThrownBy(() -> link("%$entry=main\n" + CALLS_F, "%$entry=f\n" + DEFINES_F))
                .hasMessageContaining("two entries, main and f");
    }

    @Test
    void keepsACFunctionOnlyIfItIsCalled() {
        String program = "%$c=f\n" + CALLS_F;
        assertThat(link(program).foreign("f")).isPresent();
        assertThat(link(program.replace("f(helper(1))", "1")).imports()).isEmpty();
    }

    private static If1Module link(String... files) {
        If1Module module = Linker.link(IntStream.range(0, files.length)
                .mapToObj(i -> SisalFrontEnd.compile(new Source("file" + i + ".sis", files[i])))
                .toList());
        If1Validator.validate(module);
        return module;
    }
}
