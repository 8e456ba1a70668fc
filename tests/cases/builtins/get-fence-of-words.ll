; get_fence of a pointer into global memory has CLK_GLOBAL_MEM_FENCE, whatever the pointer points to.
; CHECK OpBitcast
; CHECK OpGenericPtrMemSemantics
; IN i32 7
; OUT i32 7 2
target triple = "spirv64-unknown-unknown"

declare spir_func i32 @_Z9get_fencePU3AS4v(ptr addrspace(4))

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %word = load i32, ptr addrspace(1) %in, align 4
  store i32 %word, ptr addrspace(1) %out, align 4
  %generic = addrspacecast ptr addrspace(1) %in to ptr addrspace(4)
  %flags = call spir_func i32 @_Z9get_fencePU3AS4v(ptr addrspace(4) %generic)
  %to = getelementptr i32, ptr addrspace(1) %out, i64 1
  %global = and i32 %flags, 2
  store i32 %global, ptr addrspace(1) %to, align 4
  ret void
}
