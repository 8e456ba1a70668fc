; A member is reached after a cast to the generic space, and a lane of a vector by its offset.
; CASTS 0
; IN f32 1 2 3 4
; OUT f32 3
define internal spir_func float @lane(ptr addrspace(4) %p) {
  %x = load float, ptr addrspace(4) %p
  ret float %x
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %local = alloca { i32, <4 x float> }
  %vector = load <4 x float>, ptr addrspace(1) %in
  %generic = addrspacecast ptr %local to ptr addrspace(4)
  %whole = getelementptr inbounds i8, ptr addrspace(4) %generic, i64 16
  store <4 x float> %vector, ptr addrspace(4) %whole
  %third = getelementptr inbounds i8, ptr addrspace(4) %generic, i64 24
  %x = call spir_func float @lane(ptr addrspace(4) %third)
  store float %x, ptr addrspace(1) %out
  ret void
}
