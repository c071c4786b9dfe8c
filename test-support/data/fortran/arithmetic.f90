program arithmetic
  use, intrinsic :: iso_fortran_env, only: wp => real64, int64
  implicit none
  integer, parameter :: dp = selected_real_kind(15, 307), sp = kind(1.0), n = 2**3 - 1
  real(dp), parameter :: pi = 4 * atan(1.0_dp)
  real(kind=wp) :: x, y
  real(sp) :: r
  integer :: i, j
  integer(int64) :: big
  i = -7; j = 2; x = 0.1; y = 0.1d0; r = 1.7
  print *, x, y, x - y, 1 / 3 * x, 1. / 3, 1.d0 / 3, r * y, i / j, dble(r * i), pi, n
  print *, -j**2, 2**3**2, y**i, y**j, j**y, y**(-2), dble(r**2), -y * x, x / y * r, j**(-1), (-1)**i
  print *, mod(i, j), modulo(i, j), mod(7.5d0, -2d0), modulo(7.5d0, -2d0), sign(3, i), sign(y, -x), dim(j, i), dim(i, j)
  print *, int(-r), nint(-2.5), floor(-r), ceiling(-r), aint(-2.7d0), anint(2.5d0), ifix(r), idnint(y + 1)
  print *, max(i, j, 1), min(x, y), amax0(i, j), min1(r, 3.9), abs(i), dabs(-y), real(i, dp) / 3, dble(real(y))
  print *, sqrt(y), dexp(y), log(y), log10(y), sin(y), cos(y), tan(y), atan2(y, x), tanh(y), hypot(x, y), dprod(r, r)
  print *, iand(i, 12), ior(i, 2), ieor(i, j), not(i), ishft(i, 2), ishft(i, -28), merge(1, 0, btest(i, 1))
  big = 3000000000_int64 * j + i
  print *, big, huge(i), epsilon(x), tiny(y) * 1d300, kind(big), 1.e2, 2.d-1, .5e+1
  i = 2.9d0 * j
  print *, i, merge(1, 0, i == 5 .eqv. .not. j >= 3), merge(1, 0, i /= 5 .or. j <= 2 .and. x > y)
end program arithmetic
