C     Old control flow, in fixed form. Café, naïve: accents in a comment.
      PROGRAM CTRL                                                      CTL00010
      IMPLICIT DOUBLE PRECISION (A-H, O-Z)                              CTL00020
      PARAMETER (N = 6, M = N*2 - 1)
      DIMENSION A(N), B(0:N, -1:1)
      INTEGER K(M), DO10I
      REAL*8 D1
      LOGICAL FLAG
      COMMON /TOTALS/ SUM, NCALLS
      DATA K /3*1, 2, 3, 6*-4/, FLAG /.TRUE./
      DATA (A(I), I = 1, N, 2) /1.5D0, 2.1, 3/
      SQ(X, Y) = X*X + Y
*     Blanks mean nothing.
      D O 1 0 I = 0, N
        DO 10 J = -1, 1
   10 B(I, J) = I*10 + J
      PRINT *, I, J, B(N, 1), B(0, -1), A(1), A(3), A(5)
      DO10I = 1.5
      D1 = SQ(A(1), 2D0) +
C     A comment between continued lines.
     &     SQ(B(1, 1),
     1        DBLE(DO10I))
      PRINT *, D1, DO10I
      DO 30 I = 1, M, 2
        IF (K(I)) 20, 30, 25
   20   SUM = SUM - 1
        GO TO 30
   25   GO TO (26, 27), K(I)
        SUM = SUM + 100
   26   SUM = SUM + 10
   27   CALL TALLY(K(I), (I))
   30 CONTINUE
      PRINT *, SUM, NCALLS, I
	DO 40, I = N, 1, -2
	IF (1.EQ.MOD(I,4).OR.I.GT.3.AND.FLAG) GOTO 40
	SUM = SUM
	1 + I
40	END DO
      J = 0
   50 J = J + 3
      IF (J .LT. 10) GO TO 50
      DO I = 5, 1
        SUM = 0
      ENDDO
      WRITE (*, *) SUM, I, J, TRACE(B(0, 0), N), NEXT(), NEXT()
      IF (FLAG .NEQV. .FALSE.) STOP
      PRINT *, -1
      END

      SUBROUTINE TALLY(K, L)
      DOUBLE PRECISION TOTAL
      COMMON /TOTALS/ TOTAL, N
      N = N + 1
      TOTAL = TOTAL + K*L
      L = 0
      END

      DOUBLE PRECISION FUNCTION TRACE(V, N)
      DOUBLE PRECISION V(*)
      TRACE = 0
      DO 10 I = 1, N
        IF (V(I) .GT. 35) RETURN
   10 TRACE = TRACE + V(I)
      END

      FUNCTION NEXT()
      SAVE LAST
      DATA LAST /7/
      LAST = LAST + 1
      NEXT = LAST
      END

      BLOCK DATA
      DOUBLE PRECISION S
      COMMON /TOTALS/ S, N
      DATA S, N /0.5D0, 100/
      END
