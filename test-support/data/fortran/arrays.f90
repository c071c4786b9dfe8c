module shapes
  implicit none
  private
  integer, parameter, public :: dp = kind(1d0)
  integer :: hidden = 4
  integer, public :: primes(4) = [2, 3, 5, 7]
  public :: weigh, twice, scale
contains
  pure function weigh(a) result(total)
    real(dp), intent(in) :: a(0:, :)
    real(dp) :: total
    integer :: i, j
    total = hidden
    do j = 1, size(a, 2)
      do i = lbound(a, 1), ubound(a, dim=1)
        total = total + a(i, j) * (i + 10 * j)
      end do
    end do
  end function

  elemental real(dp) function twice(x)
    real(dp), intent(in) :: x
    twice = 2 * x
  end function twice

  subroutine scale(n, v, by)
    integer :: n
    real(dp) :: v(n), by
    n = 1
    v = v * by
  end subroutine
end module shapes

program arrays
  use shapes, small => primes
  real(dp) :: a(6), m(3, 0:2)
  real(dp), allocatable :: w(:), z(:)
  integer :: order(3) = (/ 3, 1, 2 /), n
  a = [(i * 1.5d0, i = 1, 6)]
  a(2:6) = a(1:5)
  print *, a
  a = a(6:1:-1) + a
  a(::2) = a(::2) / a(1)
  print *, a, small, hidden_elsewhere()
  do concurrent (i = 1:3, j = 0:2, i /= j)
    m(i, j) = i + 10 * j
  end do
  m(1, 1) = 0; m(2, 2) = -1
  m = transpose(m)
  m(:, 0) = m(order, 1) + twice(m(2, :))
  print *, m, weigh(m), weigh(m(1:3:2, 1:)), sum(m), maxval(m(:, 1)), minval(abs(a)), dot_product(a(:3), a(4:))
  n = 3
  allocate (w(-1:n), z(n + 2))
  w(:) = 2
  w(0:1) = (/ 4d0, 5d0 /)
  z(:) = w * 3
  call scale(by=0.5d0, n=n, v=m(:, 2))
  print *, z, m(:, 2), size(w), count(w > 2), product(order), (a(k), k = 2, 6, 3), k
  deallocate (w, z)
  outer: do i = 1, 9
    j = 0
    do while (sum(a(1:j)) < 20 .and. j < 6)
      j = j + 1
      if (j == i) cycle outer
      if (i * j > 24) exit outer
    end do
    select case (i)
    case default
      call note(1)
    case (:4, 9)
      call note(10)
    case (5:6)
      call note(100)
    end select
  end do outer
  step: do
    if (n > 500) then
      exit
    else if (mod(n, 2) == 0) then; n = n + &
      ! Between the lines of a statement.
      & 101
    else
      n = n * 2
    end if
  end do step
  print *, i, j, n, 'it''s; done & ! over'
contains
  subroutine note(amount)
    integer, value :: amount
    n = n + amount
  end subroutine

  integer function hidden_elsewhere()
    hidden_elsewhere = size(a)
  end function
end
