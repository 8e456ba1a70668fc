; The extension has the type and its conversions, so arithmetic goes through `float`.
; FLAGS --ext +SPV_KHR_bfloat16
; CHECK OpCapability BFloat16TypeKHR
; CHECK OpExtension "SPV_KHR_bfloat16"
; CHECK OpFAdd %float
define bfloat @add(bfloat %x) {
  %sum = fadd bfloat %x, 0xR3F80
  ret bfloat %sum
}
