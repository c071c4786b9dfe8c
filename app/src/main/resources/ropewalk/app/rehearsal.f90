! A sum of products, with array syntax around it.
subroutine product(n, a, b, c)
  implicit none
  integer, intent(in) :: n
  real(8), intent(in) :: a(n, n), b(n, n)
  real(8), intent(out) :: c(n, n)
  integer :: i, j, k
  c(:, :) = 0.0d0
  do j = 1, n
    do i = 1, n
      do k = 1, n
        if (k /= i) then
          c(i, j) = c(i, j) + abs(a(i, k)) * b(k, j)
        end if
      end do
    end do
  end do
end subroutine product
