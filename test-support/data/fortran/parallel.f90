program parallel
  implicit none
  integer, parameter :: n = 40
  double precision :: a(n, n), b(n, n), v(n), w(n), flat(n * n), t, s, top
  integer :: i, j, k, total, chosen
  do j = 1, n
    do i = 1, n
      t = sin(dble(i * j))
      k = n + 1 - i
      a(k, j) = t
      b(i, j) = t * t
    end do
  end do
  do j = 1, n
    v(j) = 0
    do i = 1, j
      v(j) = v(j) + a(i, j)
    end do
  end do
  do j = 2, n
    do i = 1, n
      b(i, j) = b(i, j - 1) / 2 + halved(a(i, j))
    end do
  end do
  s = 0; top = -1; total = 0
  do i = 1, n
    s = s + v(i)
  end do
  do i = n, 1, -1
    top = max(top, v(i))
    if (v(i) > 0) total = total + 1
    if (i == 7) chosen = total_of(i)
  end do
  do j = 1, n
    w = a(:, j) * 2
    t = sum(w)
    b(:, j) = b(:, j) + w(n:1:-1) / t
  end do
  print *, t, j, w(3)
  call fill(n, n, flat)
  k = 0
  do j = 1, n
    do i = 1, n
      k = k + 1
      flat(k) = flat(k) * a(i, j) + k
    end do
  end do
  k = 3
  do i = 1, n
    flat(k) = v(i)
    k = k + 2
  end do
  print *, k
  do k = 0, n + 1, 3
    call pivot(n, max(1, min(k, n)), v)
  end do
  call mirror(n - 1, v)
  call edge(0, v, t)
  print *, s, top, total, chosen, sum(a), sum(b), v, sum(flat), t
contains
  pure double precision function halved(x)
    double precision, intent(in) :: x
    halved = x / 2
  end function
  integer function total_of(m)
    integer, intent(in) :: m
    total_of = m * m
  end function
end program

subroutine fill(rows, columns, flat)
  integer :: rows, columns
  double precision :: flat(*)
  do j = 1, columns
    do i = 1, rows
      flat(i + (j - 1) * rows) = i - 2 * j
    end do
  end do
end

subroutine pivot(n, k, x)
  double precision :: x(n)
  do i = n, 1, -1
    x(i) = x(i) / 2 + x(k) / 4
  end do
end

subroutine edge(n, x, last)
  double precision :: x(n), last
  do i = 1, n
    last = x(i) + 1
    x(i) = last * last
  end do
  last = last + i
end

subroutine mirror(n, x)
  double precision :: x(n)
  do i = 1, n - 9
    x(i) = x(i) + x(n - 8 - i) / 2
  end do
  do i = 2, n
    x(i) = x(i) - x(2) * x(n - 4)
  end do
end
