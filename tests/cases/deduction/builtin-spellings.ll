; Builtins alone give these pointees. An unmangled copy has no type of its own, and takes the elements of an array.
; CASTS 0
; CHECK-IR @stage(float addrspace(1)* %source, i32 addrspace(1)* %exponent, half addrspace(1)* %halves, i64 addrspace(1)* %count)
@tile = internal addrspace(3) global [16 x float] undef

define spir_kernel void @stage(ptr addrspace(1) %source, ptr addrspace(1) %exponent, ptr addrspace(1) %halves, ptr addrspace(1) %count) {
  %copy = call spir_func target("spirv.Event") @__spirv_GroupAsyncCopy(i32 2, ptr addrspace(3) @tile, ptr addrspace(1) %source, i64 16, i64 1, target("spirv.Event") zeroinitializer)
  %real = call spir_func float @_Z10vload_halfmPU3AS1KDh(i64 0, ptr addrspace(1) %halves)
  %fraction = call spir_func float @_Z17__spirv_ocl_frexpfPU3AS1i(float %real, ptr addrspace(1) %exponent)
  %old = call spir_func i64 @__spirv_AtomicIAdd(ptr addrspace(1) %count, i32 1, i32 0, i64 1)
  ret void
}

declare spir_func target("spirv.Event") @__spirv_GroupAsyncCopy(i32, ptr addrspace(3), ptr addrspace(1), i64, i64, target("spirv.Event"))
declare spir_func float @_Z10vload_halfmPU3AS1KDh(i64, ptr addrspace(1))
declare spir_func float @_Z17__spirv_ocl_frexpfPU3AS1i(float, ptr addrspace(1))
declare spir_func i64 @__spirv_AtomicIAdd(ptr addrspace(1), i32, i32, i64)
