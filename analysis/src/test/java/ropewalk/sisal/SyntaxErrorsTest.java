package ropewalk.sisal;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import ropewalk.if1.If1Module;
import ropewalk.if1.If1Validator;
import ropewalk.sisal.syntax.ParsedFile;
import ropewalk.source.CompileError;
import ropewalk.source.Lexeme;
import ropewalk.source.Source;
import ropewalk.testing.Repository;

class SyntaxErrorsTest {
    static Stream<Arguments> expressions() {
        return Programs.table("""
                n + »* 2
                    expected an expression, but found '*'
                (n + 1 »end
                    expected ')', but found 'end'
                v[n»)
                    expected ']', but found ')'
                let a »= 1 in a end let
                    a name is defined with ':=', not '='
                let a := »1 b := 2 in a end let
                    expected ';' after this, before the definition of 'b'
                let a := 1 »a + 1 end let
                    expected 'in', but found 'a'
                let a := 1 in a end »if
                    expected 'end let' to close the 'let' of line 5, but found 'end if'
                let »sum := 1 in 2 end let
                    'sum' is a reserved word and cannot be used as a name
                let a := 1; »value := 2 in a end let
                    'value' is a reserved word and cannot be used as a name
                if n > 0 then 1 »end if
                    this 'if' needs an 'else', because it must have a value either way
                if n > 0 »1 else 2 end if
                    expected 'then', but found '1'
                if n > 0 then 1 else if n < 0 then 2 else 3 end if end »function
                    expected 'end if' to close the 'if' of line 5, but found 'end function'
                if n =»= 0 then 1 else 2 end if
                    equality is written '=', not '=='
                if n <»> 0 then 1 else 2 end if
                    'not equal' is written '~=', not '<>'
                if n »!= 0 then 1 else 2 end if
                    '!' has no meaning in SISAL; 'not' is written ~ and 'not equal' is written ~=
                n »^ 2
                    '^' has no meaning in SISAL; a power is written exp(x, y)
                n »− 2
                    the character U+2212 has no meaning in SISAL; column 3 holds a typographer's dash (U+2212): type -
                n »😀
                    the character U+1F600 has no meaning in SISAL
                integer(x * ».5)
                    a number must start with a digit: write 0.5
                array_size(»"abc)
                    this string has no closing " on its line
                for i in 1, n returns »sum i end for
                    expected 'value of', 'array of' or 'stream of', but found 'sum'
                for i in 1, n returns array »i end for
                    expected 'of', but found 'i'
                for i in 1, n returns value of i end »let
                    expected 'end for' to close the 'for' of line 5, but found 'end let'
                for initial i := 1 while i < n »i := old i + 1 returns value of i end for
                    expected 'repeat', but found 'i'
                let a: »5 := 1 in a end let
                    expected a type, but found '5'
                """);
    }

    @ParameterizedTest
    @MethodSource("expressions")
    void namesTheCauseInAnExpression(String marked, String message) {
        Programs.assertRefused(Programs.around(marked), message);
    }

    static Stream<Arguments> files() {
        return Programs.table("""
                »function main(returns integer) 1 end function
                    a file starts with 'define' and the functions that it offers, as in 'define main'
                »
                    a file starts with 'define' and the functions that it offers, as in 'define main'
                define main function main(returns integer) »1
                    expected 'end function' to close the 'function' of line 1, but found the end of the file
                define main function main(n: integer») 1 end function
                    expected 'returns' or ';', but found ')'
                define main function main(n »integer returns integer) 1 end function
                    expected ':', but found 'integer'
                define main function main(a: integer», b: real returns integer) 1 end function
                    groups of parameters are separated by ';', not ','
                define main function main(»left, right: integer returns integer) 1 end function
                    'left' is a reserved word and cannot be used as a name
                define main function main(returns integer) 1 end function »main
                    expected 'function', 'type', 'global' or 'forward', but found 'main'
                define main type T = array »of integer function main(returns integer) 1 end function
                    expected '[', but found 'of'
                """);
    }

    @ParameterizedTest
    @MethodSource("files")
    void namesTheCauseInAFile(String marked, String message) {
        Programs.assertRefused(marked, message);
    }

    @Test
    void goesOnAfterEachFaultyDefinitionAndFunction() {
        Programs.assertRefused(
                """
                define main
                type T = record[a »integer];
                function f(n: integer returns integer)
                  let a := n + »;
                      b := record[u: »; w: 2];
                      c := if a > b then 1 else 2 end if
                  in c »c end let
                end function
                function g(n: integer returns integer)
                  n
                »function main(n: integer returns integer)
                  f(n, »)
                end function
                """,
                "expected ':', but found 'integer'",
                "expected an expression, but found ';'",
                "expected an expression, but found ';'",
                "expected 'end let' to close the 'let' of line 4, but found 'c'",
                "expected 'end function' to close the 'function' of line 9, but found 'function'",
                "expected an expression, but found ')'");
    }

    /** Whatever token is left out, the result is valid IF1 or a few plain messages. */
    @Test
    void oneMissingTokenGivesOneSyntaxError() {
        Random random = new Random(1);
        for (Path file : Repository.files("test-support/data/sisal/valid", ".sis")) {
            String text = Repository.read(file);
            List<Lexeme> tokens = SisalTokens.of(text);
            for (int round = 0; round < 30; round++) {
                Lexeme gone = tokens.get(random.nextInt(tokens.size()));
                String damaged = text.substring(0, gone.start()) + " " + text.substring(gone.end());
                try {
                    ParsedFile.of(new Source("test.sis", damaged));
                } catch (CompileError error) {
                    assertThat(error.diagnostics()).as(damaged).hasSize(1);
                    assertThat(error.diagnostics().get(0).message()).doesNotContain("null,", "EOF", "NAME");
                    continue;
                }
                compilesOrIsRefused(damaged);
            }
        }
    }

    private static void compilesOrIsRefused(String text) {
        If1Module module;
        try {
            module = SisalFrontEnd.compile(new Source("test.sis", text));
        } catch (CompileError error) {
            assertThat(error.diagnostics()).isNotEmpty();
            return;
        }
        If1Validator.validate(module);
    }
}
