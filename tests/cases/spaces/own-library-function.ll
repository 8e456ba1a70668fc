; A module's own `strlen` wins, and a declaration that is unused or has other types gets no body.
; CHECK "sin" Import
; CHECK-NOT strcmp
; CHECK-NOT ExtInst %
declare i32 @strcmp(ptr, ptr)
declare i32 @sin(i32)

define internal i64 @strlen(ptr %text) {
  ret i64 77
}

define i64 @f(ptr %text) {
  %sine = call i32 @sin(i32 0)
  %length = call i64 @strlen(ptr %text)
  ret i64 %length
}
