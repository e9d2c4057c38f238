module shapes
  implicit none
  type :: node
    integer :: value
    type(node), pointer :: next => null()
  end type
  complex, parameter :: roots(3) = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)]
  integer :: table(2, 3) = reshape([1, 2, 3, 4, 5, 6], [2, 3])
contains
  recursive function total(list) result(sum)
    type(node), pointer :: list
    integer :: sum
    sum = 0
    if (associated(list)) sum = list%value + total(list%next)
  end function
end module

program sample
  use shapes
  implicit none
  type(node), pointer :: head, fresh
  real(8), allocatable :: squares(:)
  character(len=8) :: word
  integer :: i, calls
  common /counters/ calls

  nullify(head)
  calls = 0
  do i = 1, 10
    allocate(fresh)
    fresh = node(i, head)
    head => fresh
    calls = calls + 1
  end do
  squares = [(real(i, 8)**2, i = 1, 4)]
  word = 'bridge'
  select case (calls)
  case (10)
    word = trim(word) // 'd'
  case default
    word = 'wrong'
  end select
  print '(A, 4(1X, I0))', trim(word), total(head), nint(sum(sqrt(squares))), maxval(matmul(table, [1, 1, 1])), &
    nint(aimag(product(roots(1:calls - 8))))
end program
