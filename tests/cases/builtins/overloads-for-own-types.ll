; A program's own overload of a builtin's name is an import: for a class, an enum, a nested type, and a template.
; CHECK-COUNT 4: " Import
; CHECK-COUNT 1: s_max
define i32 @f(ptr %v, i32 %n) {
  %length = call i32 @_Z6lengthRK6String(ptr %v)
  %level = call i32 @_Z3max5LevelS_(i32 %length, i32 %n)
  %any = call i32 @_Z3anyPN3app4BitsE(ptr %v)
  %least = call i32 @_Z3minIiET_S0_S0_(i32 %level, i32 %any)
  %builtin = call i32 @_Z3maxii(i32 %least, i32 %n)
  ret i32 %builtin
}
declare i32 @_Z6lengthRK6String(ptr)
declare i32 @_Z3max5LevelS_(i32, i32)
declare i32 @_Z3anyPN3app4BitsE(ptr)
declare i32 @_Z3minIiET_S0_S0_(i32, i32)
declare i32 @_Z3maxii(i32, i32)
