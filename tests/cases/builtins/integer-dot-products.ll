; Each factor is extended by its own sign, and only the accumulation saturates.
; CHECK-NOT OpExtension
; IN i32 0x010203ff 0x010101fe
; OUT i32 64776 8 -504 -248 -248 2147483647 -1
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load i32, ptr addrspace(1) %in, align 4
  %b.at = getelementptr i8, ptr addrspace(1) %in, i64 4
  %b = load i32, ptr addrspace(1) %b.at, align 4
  %va = load <4 x i8>, ptr addrspace(1) %in, align 4
  %vb.at = getelementptr i8, ptr addrspace(1) %in, i64 4
  %vb = load <4 x i8>, ptr addrspace(1) %vb.at, align 4
  %uu = call spir_func i32 @_Z21dot_4x8packed_uu_uintjj(i32 %a, i32 %b)
  store i32 %uu, ptr addrspace(1) %out, align 4
  %ss = call spir_func i32 @_Z3dotDv4_cS_(<4 x i8> %va, <4 x i8> %vb)
  %ss.at = getelementptr i8, ptr addrspace(1) %out, i64 4
  store i32 %ss, ptr addrspace(1) %ss.at, align 4
  %us = call spir_func i32 @_Z3dotDv4_hDv4_c(<4 x i8> %va, <4 x i8> %vb)
  %us.at = getelementptr i8, ptr addrspace(1) %out, i64 8
  store i32 %us, ptr addrspace(1) %us.at, align 4
  %su = call spir_func i32 @_Z20dot_4x8packed_su_intjj(i32 %a, i32 %b)
  %su.at = getelementptr i8, ptr addrspace(1) %out, i64 12
  store i32 %su, ptr addrspace(1) %su.at, align 4
  %named = call spir_func i32 @__spirv_SUDotKHR_Rint(i32 %a, i32 %b, i32 0)
  %named.at = getelementptr i8, ptr addrspace(1) %out, i64 16
  store i32 %named, ptr addrspace(1) %named.at, align 4
  %smost = call spir_func i32 @_Z28dot_acc_sat_4x8packed_ss_intjji(i32 %a, i32 %b, i32 2147483644)
  %smost.at = getelementptr i8, ptr addrspace(1) %out, i64 20
  store i32 %smost, ptr addrspace(1) %smost.at, align 4
  %umost = call spir_func i32 @_Z11dot_acc_satDv4_hS_j(<4 x i8> %va, <4 x i8> %vb, i32 -5)
  %umost.at = getelementptr i8, ptr addrspace(1) %out, i64 24
  store i32 %umost, ptr addrspace(1) %umost.at, align 4
  ret void
}

declare spir_func i32 @_Z21dot_4x8packed_uu_uintjj(i32, i32)
declare spir_func i32 @_Z3dotDv4_cS_(<4 x i8>, <4 x i8>)
declare spir_func i32 @_Z3dotDv4_hDv4_c(<4 x i8>, <4 x i8>)
declare spir_func i32 @_Z20dot_4x8packed_su_intjj(i32, i32)
declare spir_func i32 @__spirv_SUDotKHR_Rint(i32, i32, i32)
declare spir_func i32 @_Z28dot_acc_sat_4x8packed_ss_intjji(i32, i32, i32)
declare spir_func i32 @_Z11dot_acc_satDv4_hS_j(<4 x i8>, <4 x i8>, i32)
