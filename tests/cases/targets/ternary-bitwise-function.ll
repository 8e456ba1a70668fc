; A record alone makes an extension's instruction a builtin.
; CHECK OpCapability TernaryBitwiseFunctionINTEL
; CHECK OpExtension "SPV_INTEL_ternary_bitwise_function"
; CHECK %majority = OpBitwiseFunctionINTEL %uint %a %b %c %uint_232
; CHECK %parity = OpBitwiseFunctionINTEL %v2ulong %x %y %x %uint_150
define spir_kernel void @combine(i32 %a, i32 %b, i32 %c, <2 x i64> %x, <2 x i64> %y, ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %majority = call i32 @_Z28__spirv_BitwiseFunctionINTELiiij(i32 %a, i32 %b, i32 %c, i32 232)
  store i32 %majority, ptr addrspace(1) %p
  %parity = call <2 x i64> @_Z28__spirv_BitwiseFunctionINTELDv2_lS_S_j(<2 x i64> %x, <2 x i64> %y, <2 x i64> %x, i32 150)
  store <2 x i64> %parity, ptr addrspace(1) %q
  ret void
}

declare i32 @_Z28__spirv_BitwiseFunctionINTELiiij(i32, i32, i32, i32)
declare <2 x i64> @_Z28__spirv_BitwiseFunctionINTELDv2_lS_S_j(<2 x i64>, <2 x i64>, <2 x i64>, i32)
