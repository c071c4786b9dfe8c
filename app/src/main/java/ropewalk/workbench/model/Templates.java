package ropewalk.workbench.model;

import ropewalk.source.Language;

/** The text with which a new program starts. */
final class Templates {
    private Templates() {}

    static String of(Language language) {
        return switch (language) {
            case SISAL, IF1 -> """
                    define main

                    function main(n: integer; a: array[real] returns array[real])
                      for i in 1, n
                      returns array of 2.0 * a[i]
                      end for
                    end function
                    """;
            case C -> """
                    void twice(int n, double a[n], double b[n]) {
                      for (int i = 0; i < n; i++)
                        b[i] = 2.0 * a[i];
                    }
                    """;
            case FIXED_FORTRAN, FREE_FORTRAN -> """
                    subroutine twice(n, a, b)
                      integer :: n, i
                      double precision :: a(n), b(n)
                      do i = 1, n
                        b(i) = 2 * a(i)
                      end do
                    end subroutine
                    """.indent(language == Language.FIXED_FORTRAN ? 6 : 0);
            case LOOP -> """
                    symbol N;
                    array a[N], b[N];

                    for (index i: 0 to N) {
                      b[i] = 2 * a[i];
                    }
                    """;
        };
    }
}
