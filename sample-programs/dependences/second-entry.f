C The two loops look as if they could be fused. But the GOTO enters
C between them, and then only the second may run.
C
C Try: select both loops and look at Flow. In Transform, click the first
C loop and ask to fuse it. Delete the GOTO's line, and ask again.
      SUBROUTINE SCALE(N, READY, A, B)
      INTEGER N, READY, I
      DOUBLE PRECISION A(N), B(N)
      IF (READY .EQ. 0) GOTO 20
      DO I = 1, N
        A(I) = A(I) / 2
      END DO
   20 DO I = 1, N
        B(I) = A(I) + B(I)
      END DO
      END
