; Where its extension is forbidden, an atomic addition of floats is a loop.
; FLAGS --ext -SPV_EXT_shader_atomic_float_add
; CHECK OpAtomicCompareExchange
; IN f32 1.5
; OUT f32 -1.5
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load float, ptr addrspace(1) %in
  call spir_func float @_Z16atomic_fetch_subPU3AS1VU7_Atomicff(ptr addrspace(1) %out, float %x)
  ret void
}

declare spir_func float @_Z16atomic_fetch_subPU3AS1VU7_Atomicff(ptr addrspace(1), float)
