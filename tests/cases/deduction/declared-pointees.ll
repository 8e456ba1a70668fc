; Attributes, mangled names and kernel metadata give pointees that no use shows; void* gives none.
; CASTS 0
; CHECK-IR @run(double addrspace(1)* %a, i16 addrspace(1)* %b, <4 x i32> addrspace(1)* %c)
%pair = type { i32, float }

declare spir_func void @_Z4takePU3AS1dPU3AS1v(ptr addrspace(1), ptr addrspace(1))
declare spir_func void @make(ptr sret(%pair))

define spir_kernel void @run(ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %c) !kernel_arg_base_type !0 {
  %room = alloca [8 x i8], align 4
  call spir_func void @make(ptr sret(%pair) %room)
  store i16 0, ptr addrspace(1) %b
  call spir_func void @_Z4takePU3AS1dPU3AS1v(ptr addrspace(1) %a, ptr addrspace(1) %b)
  ret void
}

!0 = !{!"void*", !"void*", !"uint __attribute__((ext_vector_type(4)))*"}
