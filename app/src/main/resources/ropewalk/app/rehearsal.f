C     A recurrence, in the old style.
      SUBROUTINE SWEEP(N, A)
      REAL A(N, N)
      DO 20 J = 2, N
        DO 10 I = 2, N
          A(I, J) = 0.5 * (A(I-1, J) + A(I, J-1))
   10   CONTINUE
   20 CONTINUE
      IF (N .GT. 1) A(1, 1) = 0
      RETURN
      END
