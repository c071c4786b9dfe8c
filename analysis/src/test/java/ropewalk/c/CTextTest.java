package ropewalk.c;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ropewalk.procedure.Step;
import ropewalk.source.Span;

class CTextTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            safe             | for (i = 0; i < n; i++) a[i] = 0;
            safe             | if (n) EACH(i) { BOTH(i); }
            safe             | EACH(i) {~#ifdef A~a[i] = 0;~#endif~}
            in a macro       | EACH(i) BOTH(i);
            in a macro       | SQUARE a[i] = 0;
            #define on line  | EACH(i) {~#define B 1~}
            part of an #if   | ~#if 1~EACH(i)~#else~EACH(j)~#endif~a[i] = 0;
            #pragma on line  | ~#pragma omp parallel for~EACH(i) a[i] = 0;
            whole statements | for (j = 1, i = 0; i < n; i++) a[i] = j;
            """)
    void aLoopCanBeReplacedOnlyIfItsTextIsAllItsOwn(String verdict, String body) {
        CText text = Snippets.text("""
                #define EACH(k) for (k = 0; k < n; k++)
                #define SQUARE EACH(i) EACH(j)
                #define BOTH(k) a[k] = 0; a[k] += 1
                void f(int n, double *a) { int i, j;
                """ + body.replace('~', '\n') + "\n}");
        Span loop = Snippets.steps(text.unit(), Step.Count.class).get(0).span();
        assertThat(text.obstacle(loop).orElse("safe")).contains(verdict);
    }

    @Test
    void aRegionAssumesOnlyTheMacrosThatItsMeaningRestsOn() {
        CText text = Snippets.text("""
                #ifndef RATE
                #define RATE (1.0 / 4)
                #endif
                #ifdef SINGLE
                typedef float real;
                #else
                typedef double real;
                #endif
                #if LEVEL > 1
                #define ROWS 1000
                #else
                #define ROWS 10
                #endif
                #define PITCH 8
                #ifndef QUIET
                void report(void);
                #endif
                void f(real *a) {
                #pragma scop
                  for (int i = 0; i < ROWS; i++) a[i * PITCH] *= RATE;
                #pragma endscop
                  report();
                }
                """);
        Span region = Snippets.steps(text.unit(), Step.Marked.class).get(0).span();
        assertThat(text.obstacle(region)).isEmpty();
        assertThat(text.assumptions(region))
                .containsExactly(
                        new Assumption.Value("PITCH", 8),
                        new Assumption.Defined("RATE", true),
                        new Assumption.Spelling("RATE", "(1.0 / 4)"),
                        new Assumption.Defined("SINGLE", false));
    }
}
