; The flags of a call do not carry over to the callee's own type of result.
; CHECK OpFunctionCall
; CHECK OpReturnValue
declare i32 @count()

define float @misread() {
  %real = call fast float @count() ; WARNING call-mismatch: is called as
  ret float %real
}
