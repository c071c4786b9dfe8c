! Each row of a is smoothed by way of the work array w. All iterations over i
! write w, but none reads what another wrote: its EUSE is empty. So each can
! have a private copy, and the loop is parallel.
!
! Try: Dependences, Array regions, one iteration of i. Then start the first
! inner loop at 2: w(1) is read before it is written, and must be copied in.
subroutine smooth(n, a)
  integer :: n, i, j
  double precision :: a(n, n), w(n)
  do i = 1, n
    do j = 1, n
      w(j) = a(i, j)
    end do
    do j = 2, n
      a(i, j) = (w(j - 1) + w(j)) / 2
    end do
  end do
end subroutine
