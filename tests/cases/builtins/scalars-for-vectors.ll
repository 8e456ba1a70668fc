; A scalar argument stands for each lane of a vector.
; IN f32 -1 5 2
; OUT f32 0 2 0 1 -8 40
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %v = load <2 x float>, ptr addrspace(1) %in, align 4
  %two.at = getelementptr i8, ptr addrspace(1) %in, i64 8
  %two = load float, ptr addrspace(1) %two.at, align 4
  %clamped = call spir_func <2 x float> @_Z5clampDv2_fff(<2 x float> %v, float 0.0, float %two)
  store <2 x float> %clamped, ptr addrspace(1) %out, align 4
  %stepped = call spir_func <2 x float> @_Z4stepfDv2_f(float %two, <2 x float> %v)
  %stepped.at = getelementptr i8, ptr addrspace(1) %out, i64 8
  store <2 x float> %stepped, ptr addrspace(1) %stepped.at, align 4
  %scaled = call spir_func <2 x float> @_Z5ldexpDv2_fi(<2 x float> %v, i32 3)
  %scaled.at = getelementptr i8, ptr addrspace(1) %out, i64 16
  store <2 x float> %scaled, ptr addrspace(1) %scaled.at, align 4
  ret void
}

declare spir_func <2 x float> @_Z5clampDv2_fff(<2 x float>, float, float)
declare spir_func <2 x float> @_Z4stepfDv2_f(float, <2 x float>)
declare spir_func <2 x float> @_Z5ldexpDv2_fi(<2 x float>, i32)
