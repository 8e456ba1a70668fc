; No overload differs from a builtin in its result alone, or has other parameters than its name says.
declare i32 @_Z3cosf(float)
declare float @_Z3sinf(i32)

define void @calls() {
  %cosine = call i32 @_Z3cosf(float 0.0) ; ERROR builtin-arguments: no form of `cos`
  %sine = call float @_Z3sinf(i32 0) ; ERROR builtin-arguments: no form of `sin`
  ret void
}
