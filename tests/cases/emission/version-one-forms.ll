; Pointer comparisons and a vector select on one condition have forms in SPIR-V 1.0. `frem` keeps the dividend's sign.
; CHECK Version: 1.0
; IN f32 -7.0 2.0
; OUT f32 -1.0 2.0 1.0
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %second = getelementptr float, ptr addrspace(1) %in, i64 1
  %a = load float, ptr addrspace(1) %in
  %b = load float, ptr addrspace(1) %second
  %rest = frem float %a, %b
  %low = insertelement <2 x float> poison, float %rest, i32 0
  %pair = insertelement <2 x float> %low, float %b, i32 1
  %is_before = icmp ult ptr addrspace(1) %in, %second
  %chosen = select i1 %is_before, <2 x float> %pair, <2 x float> zeroinitializer
  store <2 x float> %chosen, ptr addrspace(1) %out
  %is_ordered = fcmp ord float %a, %b
  %flag = select i1 %is_ordered, float 1.0, float 0.0
  %third = getelementptr float, ptr addrspace(1) %out, i64 2
  store float %flag, ptr addrspace(1) %third
  ret void
}
