; `vloadn` and `vstoren` cannot be volatile, nontemporal or less aligned than a lane, and need an extension for `half`.
; CASTS 5
; CHECK-NOT vloadn
; CHECK-NOT vstoren
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %c, ptr addrspace(1) %d, ptr addrspace(1) %e) !kernel_arg_base_type !{!"float*", !"float*", !"float*", !"half*", !"int*"} {
  %volatile = load volatile <4 x float>, ptr addrspace(1) %a, align 16
  store <4 x float> %volatile, ptr addrspace(1) %b, align 16, !nontemporal !{i32 1}
  %unaligned = load <4 x float>, ptr addrspace(1) %c, align 2
  %halves = fptrunc <4 x float> %unaligned to <4 x half>
  store <4 x half> %halves, ptr addrspace(1) %d, align 8
  store <4 x float> %unaligned, ptr addrspace(1) %e, align 16
  ret void
}
