; No argument is made up for a parameter that cannot have one.
declare void @odd(metadata) ; ERROR invalid: only an intrinsic

define void @caller() {
  call void @odd()
  ret void
}
