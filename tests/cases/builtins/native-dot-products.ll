; With its extension named, a dot product is one instruction, which has the signed factor first.
; FLAGS --ext +SPV_KHR_integer_dot_product
; CHECK OpSUDot {{\S+}} %signed %unsigned PackedVectorFormat4x8Bit
; CHECK OpUDotAccSat
define spir_func i32 @dots(i32 %unsigned, i32 %signed, <4 x i8> %bytes) {
  %mixed = call spir_func i32 @_Z20dot_4x8packed_us_intjj(i32 %unsigned, i32 %signed)
  %sum = call spir_func i32 @_Z11dot_acc_satDv4_hS_j(<4 x i8> %bytes, <4 x i8> %bytes, i32 %mixed)
  ret i32 %sum
}

declare spir_func i32 @_Z20dot_4x8packed_us_intjj(i32, i32)
declare spir_func i32 @_Z11dot_acc_satDv4_hS_j(<4 x i8>, <4 x i8>, i32)
