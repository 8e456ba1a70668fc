; The length of a cooperative matrix is asked of its type.
; CHECK OpCooperativeMatrixLengthKHR
define i32 @length(target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) %matrix) {
  %length = call i32 @__spirv_CooperativeMatrixLengthKHR(target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2) %matrix)
  ret i32 %length
}

declare i32 @__spirv_CooperativeMatrixLengthKHR(target("spirv.CooperativeMatrixKHR", float, 3, 8, 8, 2))
