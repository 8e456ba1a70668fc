; Too few or too many arguments, other types or another result are warned of. A result that is ignored is not.
define internal i32 @scale(i32 %x, i32 %by) {
  %product = mul i32 %x, %by
  ret i32 %product
}

define void @calls() {
  %few = call i32 @scale(i32 5) ; WARNING call-mismatch: is called as `i32 (i32)`
  %many = call i32 @scale(i32 5, i32 6, i32 7) ; WARNING call-mismatch: has the type `i32 (i32, i32)`
  %other = call i32 @scale(i32 5, float 6.0) ; WARNING call-mismatch: `@scale`
  %result = call i64 @scale(i32 5, i32 6) ; WARNING call-mismatch: `@scale`
  call void @scale(i32 5, i32 6)
  ret void
}
