package ropewalk.fortran;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ropewalk.ir.Variable;
import ropewalk.procedure.Step;
import ropewalk.procedure.Steps;
import ropewalk.procedure.Unit;
import ropewalk.source.CompileError;
import ropewalk.source.Language;
import ropewalk.source.Source;

class FortranReaderTest {
    private static Unit free(String text) {
        return FortranReader.read(new Source("test.f90", text));
    }

    private static <T extends Step> List<T> steps(Unit unit, Class<T> kind) {
        return unit.procedures().stream()
                .flatMap(procedure -> Steps.all(procedure.body()))
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            real a(9), b(9); equivalence (a(2), b); b(i) = 1; end           | b, which is in an EQUIVALENCE   | b i
            complex z; x = z; end                                           | z, which is of type COMPLEX     | x z
            character*4 c; if (c == 'a') n = 1; end                         | c, which is of type CHARACTER   | outcome c
            type p; real x; end type; type(p) q; q%x = y; end               | a component of q                | q y
            real, pointer :: p; p = x; end                                  | p, which is a pointer           | p x
            real(16) q; q = 1; end                                          | REAL of kind 16                 | q
            read (5, *) n; end                                              | the READ statement              | n
            namelist /g/ x, y; write (6, g); end                            | a WRITE statement               | x y
            call elsewhere(x); end                                          | a call of elsewhere             | x
            f(x) = x * y; print 10, f(z); 10 format (f5.1); end             | formatted output                | z x y
            use other; x = 1; end                                           | the module other                | x
            real a(3); where (a > 0); a = t; end where; end                 | the WHERE construct             | a t
            common a, b; b = 1; end; subroutine s; common c(2); end         | b, which is in a common block   | b
            subroutine s(f); implicit none; call f; end                     | f, which is a dummy procedure   | f
            call s(1); end; subroutine s(x); end                            | differs from x in type or rank  |
            """)
    void whatCannotBeAnalysedIsOpaque(String text, String cause, String mentions) {
        Step.Opaque opaque = steps(free(text), Step.Opaque.class).get(0);
        assertThat(opaque.cause()).contains(cause);
        assertThat(opaque.mentions().stream().map(Variable::name).collect(Collectors.joining(" ")))
                .isEqualTo(mentions == null ? "" : mentions);
    }

    @Test
    void inputMayJump() {
        assertThat(steps(free("do i = 1, 9; read (5, *, end=10) x; end do; 10 end"), Step.Goto.class))
                .extracting(Step.Goto::label)
                .containsExactly("10");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            x = 1                                    | 1:1: error: what begins here has no END
            implicit none; x = 1; end                | 1:16: error: x is not declared
            x = (1 + ; end                           | the end of the expression was not expected here
            x = a b; end                             | 1:7: error: an operator or a comma is missing
            print *, 'abc                            | what begins here has no END
            real a(3); a(1, 2) = 0; end              | 1:12: error: a takes 1 subscript, but has 2 here
            real a(3), b(4); a = b; end              | different extents, 3 and 4
            do i = 1, 9; i = 2; end do; end          | 1:14: error: i counts a loop around this
            do i = 1, 9, 0; end do; end              | a loop's step must not be zero
            do i = 1, 9; end                         | 1:1: error: this has no END DO
            do i = 1, 9; end if; end                 | expected END DO here, for the DO on line 1
            goto 5; do i = 1, 9; 5 end do; end       | 1:1: error: this jumps into the DO loop
            goto 5; end                              | no executable statement has the label 5
            exit; end                                | this is not inside a loop
            if (n) x = 1; end                        | a logical value is needed here
            x = 1; real y; end                       | a declaration must come before
            parameter (n = n + 1); end               | n is defined in terms of itself
            subroutine s(x); real x(n); x(1) = 0; end | the bounds of x use n, which is not an argument
            i = 3000000000; end                      | too large for its kind
            include 'a.h'; end                       | Ropewalk reads one file
            frobnicate; end                          | this is not a Fortran statement
            """)
    void errorsNameTheirCause(String text, String message) {
        assertThatThrownBy(() -> free(text)).isInstanceOf(CompileError.class).hasMessageContaining(message);
    }

    @Test
    void freeFormInAFixedFileIsNamed() {
        assertThatThrownBy(() -> FortranReader.read(new Source("a.f", "program p\nend\n")))
                .hasMessageContaining("ends in .f90");
    }

    @Test
    void codePastTheEdgeGetsAWarning() {
        Unit unit = FortranReader.read(new Source("a.f", "      X = 1" + " ".repeat(61) + "+ 2\n      END"));
        assertThat(unit.warnings())
                .singleElement()
                .extracting(warning -> warning.span().text())
                .isEqualTo("+ 2");
    }

    @Test
    void spansAreExact() {
        String text =
                "\uFEFFC é \uD83D\uDE00\r\n\tREAL A(9)\r\n    5 DO 10 I = 1, 9\r\n   10 A( I ) =\r\n     +  2 ! two\r\n      END";
        Unit unit = FortranReader.read(new Source("a.F", text));
        assertThat(steps(unit, Step.Assign.class).get(0).span().text()).isEqualTo("A( I ) =\r\n     +  2");
        assertThat(steps(unit, Step.Count.class).get(0).span().text())
                .startsWith("DO 10")
                .endsWith("+  2");
    }

    @Test
    void depthAndGrowthAreLimited() {
        String doubling = IntStream.range(1, 60)
                .mapToObj(k -> "f" + k + "(x) = f" + (k - 1) + "(x) * f" + (k - 1) + "(x)\n")
                .collect(Collectors.joining());
        Stream.of(
                        "x = " + "(".repeat(20_000) + "1" + ")".repeat(20_000),
                        "x = y" + " + y".repeat(20_000),
                        "x = " + "-".repeat(20_000) + "y",
                        "i = " + "isign(".repeat(60) + "j" + ", j)".repeat(60),
                        "if (x > 0) then\n".repeat(20_000),
                        "if (x > 0) then\n" + "else if (x > 0) then\n".repeat(20_000),
                        "f0(x) = x\n" + doubling + "y = f59(z)")
                .forEach(text -> assertThatThrownBy(() -> free(text + "\nend"))
                        .isInstanceOf(CompileError.class)
                        .hasMessageContaining("nested"));
    }

    @Test
    void aWordIsColouredAsItsStatementUsesIt() {
        String text = "C note\n      DO10I=1,N\n   10 IF(X.GT.1.)DO10I=SQRT(2.)\n      REAL*8 FUNCTION F()";
        assertThat(FortranTokens.of(text, Language.FIXED_FORTRAN))
                .extracting(lexeme -> lexeme.kind() + " " + text.substring(lexeme.start(), lexeme.end()))
                .containsSubsequence(
                        "COMMENT C note",
                        "KEYWORD DO",
                        "NUMBER 10",
                        "NAME I",
                        "NUMBER 10",
                        "KEYWORD IF",
                        "OPERATOR .GT.",
                        "NUMBER 1.",
                        "NAME DO10I",
                        "BUILT_IN SQRT",
                        "TYPE REAL",
                        "KEYWORD FUNCTION",
                        "NAME F");
    }
}
