; The flags go when the vectors of the result become arrays.
; CHECK OpFunctionCall
declare { <5 x float>, <5 x float> } @pair()

define void @caller() {
  %pair = call fast { <5 x float>, <5 x float> } @pair()
  ret void
}
