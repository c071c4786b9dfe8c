C The second half of X reads what the first half has just written, so
C the loop is not parallel as a whole. Within either half it is, and
C Ropewalk splits the iterations there.
C
C Try: look at the arrows in Dependences, and at the OpenMP in Code.
      SUBROUTINE MIRROR(N, X)
      INTEGER N, I
      DOUBLE PRECISION X(N)
      DO 10 I = 1, N
        X(I) = 2 * X(N + 1 - I)
   10 CONTINUE
      END
