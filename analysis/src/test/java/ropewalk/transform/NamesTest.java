package ropewalk.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static ropewalk.transform.TransformerTest.applied;
import static ropewalk.transform.TransformerTest.at;
import static ropewalk.transform.TransformerTest.refused;
import static ropewalk.transform.TransformerTest.text;

import java.util.List;
import org.junit.jupiter.api.Test;
import ropewalk.choice.Transformation.Kind;
import ropewalk.compile.ImperativeCompilation;
import ropewalk.compile.Settings;
import ropewalk.source.Source;

/** Each name in a rewritten statement means what it did, or the step is refused. */
class NamesTest {
    private static ImperativeCompilation compile(String name, String text) {
        return new ImperativeCompilation(List.of(new Source(name, text)), Settings.DEFAULT.withEntry("k"));
    }

    private static ImperativeCompilation c(String body) {
        return compile("k.c", "void k(int n, double a[restrict 40], double b[restrict 40]) {\n" + body + "}\n");
    }

    private static String after(ImperativeCompilation program, Kind kind, int line) {
        return text(applied(program, at(program, kind, line)));
    }

    @Test
    void aLocalOfAnInnerBlockDoesNotHideItsNamesake() {
        var program = c("""
    double t = 3;
    for (int i = 0; i < n; i++) {
      { double t = a[i]; b[i] = t * t; }
      a[i] = t;
    }
    """);
        assertThat(after(program, Kind.REVERSE, 3)).contains("b[i] = t_1 * t_1;", "a[i] = t;");
    }

    @Test
    void aTemporaryDoesNotHideItsNamesake() {
        assertThat(after(
                        c("double before = 3;\nfor (int i = 0; i < n; i++)\n b[i] = a[i]++ + before;\n"),
                        Kind.REVERSE,
                        3))
                .contains("before_1 + before");
    }

    @Test
    void nothingMovesIntoTheScopeOfANamesake() {
        var nest = c("int j = n + 1;\nfor (int i = 0; i < j; i++)\n for (int j = 0; j < 3; j++)\n a[3 * i + j] = 1;\n");
        assertThat(refused(nest, Kind.INTERCHANGE, 3).reason())
                .startsWith("a use of j where another variable has that name");
        assertThat(refused(c("{ double n = 2;\n a[1] = n; }\nb[2] = n;\n"), Kind.SWAP, 3)
                        .reason())
                .contains("the brace of a block");
    }

    @Test
    void aStaticVariableIsNotLost() {
        var program = c("for (int i = 0; i < n; i++) {\n static const double w = 2;\n a[i] *= w;\n}\n");
        assertThat(refused(program, Kind.REVERSE, 2).reason()).startsWith("the static variable w");
    }

    @Test
    void whatIsUnsignedNeitherWrapsAnewNorStopsWrapping() {
        after(c("unsigned i;\nfor (i = 0; i < n; i++)\n a[i] *= 2;\n"), Kind.REVERSE, 3);
        after(c("unsigned char i;\nfor (i = 0; i < 9; i++)\n a[i] *= 2;\n"), Kind.REVERSE, 3);
        after(c("for (unsigned i = 0; i < n; i++)\n a[i] = i - 1;\n"), Kind.REVERSE, 2);
        assertThat(after(c("int one = 1;\nunsigned long h = -one;\na[0] = h >> 60;\n"), Kind.SUBSTITUTE, 2))
                .contains("unsigned long h;");
    }

    @Test
    void anAssignmentThatSizesAnArrayStays() {
        assertThat(after(c("int m = n + 1;\ndouble t[m];\nt[n] = m;\na[0] = t[n];\n"), Kind.SUBSTITUTE, 2))
                .contains("int m = n + 1;");
    }

    @Test
    void aSwitchIsRewrittenWholeOrNotAtAll() {
        for (String cases : List.of(
                "case 1: a[0] = 1;",
                "case 1: a[0] = 1; break; case 2: a[0] = 2;",
                "case 1: a[0] = 1; break; case 2: a[0] = 2; break; default: a[0] = 3;",
                "default: a[0] = 3; break; case 1: a[0] = 1; break; case 2: a[0] = 2;")) {
            for (String declared : List.of("int m = n + 1;", "n = n * 2; int m = n;", "int m; m = 2;")) {
                var program = c(declared.replace("; ", ";\n") + "\nswitch (m) {" + cases + "}\n");
                int line = declared.contains("; ") ? 3 : 2;
                assertThat(refused(program, Kind.SUBSTITUTE, line).reason())
                        .startsWith("a change to the selector of a switch");
            }
        }
        var around = c("for (int i = 0; i < n; i++)\n switch (i) { case 1: a[i] = 1; break; default: a[i] = 2; }\n");
        assertThat(after(around, Kind.REVERSE, 2)).contains("i--");
    }

    @Test
    void thePartsOfOneStatementAreNotSwapped() {
        assertThat(refused(c("b[0] = a[0]++;\n"), Kind.SWAP, 2).reason())
                .isEqualTo("the two parts come from one statement");
    }

    @Test
    void aCommonBlockKeepsEachUnitsNames() {
        var program = compile("k.f90", """
    subroutine k(n, r)
      common /c/ a(40), b(40)
      real r(40)
      a = r
      call second(n)
      r = a + 3 * b
    end
    subroutine second(n)
      common /c/ b(40), a(40)
      do i = 1, n
        a(i) = 2 * b(i)
      end do
    end
    """);
        assertThat(after(program, Kind.REVERSE, 10)).contains("a(i) = 2.0 * b(i)");
    }

    @Test
    void assumedShapesAndTemporariesAreWrittenAsFortran() {
        var program = compile("k.f90", """
    module m
    contains
      subroutine twice(v)
        real :: v(:)
        v = 2 * v
      end subroutine
    end module
    subroutine k(n, a, b)
      use m, only: double => twice
      real :: a(n, n), b(:)
      do i = 1, size(b)
        b(i) = b(i) + sum(a(:, 1))
      end do
      a(1, 1) = 0
      call double(b)
      call double(b(1:2))
    end
    """);
        assertThat(after(program, Kind.REVERSE, 11))
                .contains("do i = size(b, 1), 1, -1", "real sum_1", "1, size(a, 1)");
        assertThat(after(program, Kind.SWAP, 14)).contains("call double(b)\n  a(1, 1) = 0");
    }

    @Test
    void aStatementFunctionsReadsBelongToTheStatementThatUsesIt() {
        var program = compile("k.f90", """
    subroutine k(a, b)
      real a(9), b(9)
      f(j) = a(j)
      a(1) = 5
      b(1) = f(1)
    end
    """);
        assertThat(refused(program, Kind.SWAP, 4).reason()).contains("flow dependence");
    }

    @Test
    void aStopKeepsItsCodeAndAnArrayIsPrintedWhole() {
        var program = compile("k.f90", """
    subroutine k(n, a)
      real a(3)
      m = 2
      if (n < m) stop 3
      call show(a)
    end
    subroutine show(v)
      real v(3)
      print *, v
    end
    """);
        assertThat(after(program, Kind.SUBSTITUTE, 3)).contains("n < 2", "stop 3");
        assertThat(refused(program, Kind.INLINE, 5).reason())
                .isEqualTo("show prints the whole of an array that it is given");
    }

    @Test
    void aDataStatementIsNotLost() {
        var program = compile(
                "k.f90", "subroutine k(n, a)\n real a(n)\n do i = 1, n\n  data w /2.0/\n  a(i) = w\n end do\nend\n");
        assertThat(refused(program, Kind.REVERSE, 3).reason()).startsWith("a change across a DATA or FORMAT statement");
    }

    @Test
    void shiftsAreWrittenAsTheReaderKnowsThem() {
        var program = compile("k.f90", """
   subroutine k(n, m)
     integer m(n)
     do i = 1, n
       if (btest(-m(i), i)) m(i) = ishft(m(i), 2) + ishft(-m(i), -3)
     end do
   end
   """);
        assertThat(after(program, Kind.REVERSE, 3)).contains("btest(-m(i), i)", "ishft(m(i), 2)");
    }
}
