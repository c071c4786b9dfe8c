subroutine rw_drive() bind(c)
  use iso_c_binding
  {{use}}
  implicit none
  interface
    type(c_ptr) function rw_input(k) bind(c)
      import
      integer(c_int), value :: k
    end function
    integer(c_int) function rw_extent(k, dimension) bind(c)
      import
      integer(c_int), value :: k, dimension
    end function
    subroutine rw_give(value, bytes) bind(c)
      import
      type(c_ptr), value :: value
      integer(c_long_long), value :: bytes
    end subroutine
    subroutine rw_give_input(k) bind(c)
      import
      integer(c_int), value :: k
    end subroutine
    subroutine rw_clock() bind(c)
    end subroutine
  end interface
  {{body}}
end subroutine
