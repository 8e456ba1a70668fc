; What an instruction states that is no hint, and that SPIR-V lacks.
target triple = "spirv64-unknown-unknown"

declare void @callee(ptr)
declare void @variadic(ptr, ...)
declare float @_Z4sqrtf(float)

define void @calls(ptr %p, ptr %function) {
  call void @callee(ptr %p) [ "deopt"(i32 1) ] ; ERROR unsupported: bundle `deopt`
  %root = call float @_Z4sqrtf(float 2.0) [ "fp.round"(metadata !"rtz") ] ; ERROR unsupported: bundle `fp.round`
  call void %function(ptr inalloca(i32) %p) ; ERROR unsupported: `inalloca`
  store i32 0, ptr %p, !spirv.Novel !{} ; ERROR unsupported: !spirv.Novel
  ret void
}

define void @thunk(ptr %p, ...) {
  musttail call void (ptr, ...) @variadic(ptr %p, ...) ; ERROR unsupported: variable arguments
  ret void
}
