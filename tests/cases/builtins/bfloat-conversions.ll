; Two ties that go to the even neighbour, a number just above a tie, an overflow, and a NaN with only its lowest bit set.
; CHECK-NOT OpExtension
; IN i32 0x3f808000 0x3f818000 0xbf808001 0x7f7fffff 0x7f800001
; OUT i16 0x3f80 0x3f82 0xbf81 0x7f80 0x7fc0 0 0 0
; OUT i32 0x3f800000 0x3f820000 0xbf810000 0x7f800000
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %floats = load <4 x float>, ptr addrspace(1) %in
  %bits = call <4 x i16> @_Z34intel_convert_bfloat164_as_ushort4Dv4_f(<4 x float> %floats)
  store <4 x i16> %bits, ptr addrspace(1) %out

  %fifth = getelementptr float, ptr addrspace(1) %in, i64 4
  %nan = load float, ptr addrspace(1) %fifth
  %quiet = call i16 @__spirv_ConvertFToBF16INTEL(float %nan)
  %after = getelementptr i16, ptr addrspace(1) %out, i64 4
  store i16 %quiet, ptr addrspace(1) %after

  %back = call <4 x float> @_Z33intel_convert_as_bfloat164_float4Dv4_t(<4 x i16> %bits)
  %second = getelementptr <4 x float>, ptr addrspace(1) %out, i64 1
  store <4 x float> %back, ptr addrspace(1) %second
  ret void
}
declare <4 x i16> @_Z34intel_convert_bfloat164_as_ushort4Dv4_f(<4 x float>)
declare <4 x float> @_Z33intel_convert_as_bfloat164_float4Dv4_t(<4 x i16>)
declare i16 @__spirv_ConvertFToBF16INTEL(float)
