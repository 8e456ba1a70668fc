; The mangled, the unmangled and the OpenCL spelling of a generic-to-global cast all keep the pointee.
; CASTS 0
target triple = "spirv64-unknown-unknown"

define spir_kernel void @narrow(ptr addrspace(1) %p) {
  %generic = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
  %a = call spir_func ptr addrspace(1) @_Z41__spirv_GenericCastToPtrExplicit_ToGlobalPU3AS4vi(ptr addrspace(4) %generic, i32 5)
  %b = call spir_func ptr addrspace(1) @__spirv_GenericCastToPtrExplicit_ToGlobal(ptr addrspace(4) %generic, i32 5)
  %c = call spir_func ptr addrspace(1) @__to_global(ptr addrspace(4) %generic)
  %x = load float, ptr addrspace(1) %a, align 4
  %y = load float, ptr addrspace(1) %b, align 4
  %sum = fadd float %x, %y
  store float %sum, ptr addrspace(1) %c, align 4
  ret void
}

declare spir_func ptr addrspace(1) @_Z41__spirv_GenericCastToPtrExplicit_ToGlobalPU3AS4vi(ptr addrspace(4), i32)
declare spir_func ptr addrspace(1) @__spirv_GenericCastToPtrExplicit_ToGlobal(ptr addrspace(4), i32)
declare spir_func ptr addrspace(1) @__to_global(ptr addrspace(4))
