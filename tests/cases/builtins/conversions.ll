; Saturation and rounding reach the driver, in both spellings.
; IN f32 2.5 -1e20
; IN i32 -7
; OUT i32 2 3 2 3 -2147483648 0 0 2147483647 -7
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load float, ptr addrspace(1) %in, align 4
  %low.at = getelementptr i8, ptr addrspace(1) %in, i64 4
  %low = load float, ptr addrspace(1) %low.at, align 4
  %n.at = getelementptr i8, ptr addrspace(1) %in, i64 8
  %n = load i32, ptr addrspace(1) %n.at, align 4
  %plain = call spir_func i32 @_Z11convert_intf(float %x)
  store i32 %plain, ptr addrspace(1) %out, align 4
  %up = call spir_func i32 @_Z15convert_int_rtpf(float %x)
  %up.at = getelementptr i8, ptr addrspace(1) %out, i64 4
  store i32 %up, ptr addrspace(1) %up.at, align 4
  %even = call spir_func i32 @_Z15convert_int_rtef(float %x)
  %even.at = getelementptr i8, ptr addrspace(1) %out, i64 8
  store i32 %even, ptr addrspace(1) %even.at, align 4
  %named = call spir_func i32 @__spirv_ConvertFToS_Rint_rtp(float %x)
  %named.at = getelementptr i8, ptr addrspace(1) %out, i64 12
  store i32 %named, ptr addrspace(1) %named.at, align 4
  %least = call spir_func i32 @_Z15convert_int_satf(float %low)
  %least.at = getelementptr i8, ptr addrspace(1) %out, i64 16
  store i32 %least, ptr addrspace(1) %least.at, align 4
  %zero = call spir_func i32 @_Z16convert_uint_satf(float %low)
  %zero.at = getelementptr i8, ptr addrspace(1) %out, i64 20
  store i32 %zero, ptr addrspace(1) %zero.at, align 4
  %unsigned = call spir_func i32 @_Z16convert_uint_sati(i32 %n)
  %unsigned.at = getelementptr i8, ptr addrspace(1) %out, i64 24
  store i32 %unsigned, ptr addrspace(1) %unsigned.at, align 4
  %most = call spir_func i32 @_Z15convert_int_satj(i32 %n)
  %most.at = getelementptr i8, ptr addrspace(1) %out, i64 28
  store i32 %most, ptr addrspace(1) %most.at, align 4
  %same = call spir_func i32 @_Z19convert_int_sat_rtzi(i32 %n)
  %same.at = getelementptr i8, ptr addrspace(1) %out, i64 32
  store i32 %same, ptr addrspace(1) %same.at, align 4
  ret void
}

declare spir_func i32 @_Z11convert_intf(float)
declare spir_func i32 @_Z15convert_int_rtpf(float)
declare spir_func i32 @_Z15convert_int_rtef(float)
declare spir_func i32 @__spirv_ConvertFToS_Rint_rtp(float)
declare spir_func i32 @_Z15convert_int_satf(float)
declare spir_func i32 @_Z16convert_uint_satf(float)
declare spir_func i32 @_Z16convert_uint_sati(i32)
declare spir_func i32 @_Z15convert_int_satj(i32)
declare spir_func i32 @_Z19convert_int_sat_rtzi(i32)
