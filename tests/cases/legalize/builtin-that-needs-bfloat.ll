; An instruction that only the extension has gets its type back.
; CHECK OpCapability BFloat16DotProductKHR
; CHECK OpFunctionParameter %v2ushort
; CHECK OpDot
declare bfloat @__spirv_Dot(<2 x bfloat>, <2 x bfloat>)

define bfloat @product(<2 x bfloat> %v) {
  %product = call bfloat @__spirv_Dot(<2 x bfloat> %v, <2 x bfloat> <bfloat 0xR3F80, bfloat 0xR4000>)
  ret bfloat %product
}
