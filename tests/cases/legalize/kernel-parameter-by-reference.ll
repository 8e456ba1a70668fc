; The host passes the pointee of a kernel's `byref` parameter. Another function gets the pointer as it is.
; CHECK OpDecorate %pair FuncParamAttr ByVal
; CHECK-COUNT 1: ByVal
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr byref({ i32, i32 }) %pair) {
  ret void
}

define spir_func void @helper(ptr byref({ i32, i32 }) %same) {
  ret void
}
