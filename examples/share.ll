; Needs doubles, and an extension for the shuffle.
define spir_kernel void @share(ptr addrspace(1) %out, float %x) {
  %wide = fpext float %x to double
  %first = call double @_Z23intel_sub_group_shuffledj(double %wide, i32 0)
  store double %first, ptr addrspace(1) %out
  ret void
}

declare double @_Z23intel_sub_group_shuffledj(double, i32)
