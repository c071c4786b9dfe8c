! Something for every transformation.
program calls
  implicit none
  integer :: i, j, shift
  double precision :: a(6, 0:5), b(6), t
  double precision :: half
  shift = 1
  do j = 0, 5
    do i = 1, 6
      a(i, j) = i + 0.5d0 * j
    end do
  end do
  do i = 1, 6
    b(i) = half(a(i, 2))
  end do
  do j = 1, 6
    b(j) = b(j) ** 2 - 1
    a(j, 0) = max(b(j), 2d0) + a(j, 1) * a(j, 2) * a(j, 3) * a(j, 4) * a(j, 5) / (a(j, 1) + a(j, 2) + a(j, 3) + 1)
  end do
  do j = shift, 5
    if (j == 3) cycle
    call add(6, a(1, j), b)
  end do
  t = b(1) / 4
  b(2) = t
  b(3) = 0
  print *, a, b
  stop
  b(1) = 0
end program

subroutine add(n, x, y)
  integer :: n, i
  double precision :: x(n), y(n)
  do i = 1, n
    if (y(i) > 10) return
    x(i) = x(i) + y(i)
  end do
end subroutine

double precision function half(x)
  double precision :: x
  half = x / 2
end function

subroutine spare()
end subroutine
