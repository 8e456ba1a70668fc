; Uses as another type, in blocks that do not dominate each other, share one cast of the parameter.
; CASTS 1
; IN i32 1 2 0x40000000
; OUT f32 2.0
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %i = load i32, ptr addrspace(1) %in
  %again = getelementptr i32, ptr addrspace(1) %in, i32 %i
  %j = load i32, ptr addrspace(1) %again
  %odd = trunc i32 %j to i1
  br i1 %odd, label %left, label %right
left:
  %a.at = getelementptr float, ptr addrspace(1) %in, i32 %i
  %a = load float, ptr addrspace(1) %a.at
  br label %join
right:
  %b.at = getelementptr i32, ptr addrspace(1) %in, i32 %j
  %b = load float, ptr addrspace(1) %b.at
  br label %join
join:
  %x = phi float [ %a, %left ], [ %b, %right ]
  store float %x, ptr addrspace(1) %out
  ret void
}
