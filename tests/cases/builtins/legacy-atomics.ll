; `atomic_cmpxchg` has its comparand before the new value, and SPIR-V has it after.
; CASTS 0
; IN i32 0
; OUT i32 -3 7
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %zero = load i32, ptr addrspace(1) %in
  call spir_func i32 @_Z14atomic_cmpxchgPU3AS1Viii(ptr addrspace(1) %out, i32 %zero, i32 7)
  call spir_func i32 @_Z10atomic_minPU3AS1Vjj(ptr addrspace(1) %out, i32 -3)
  %old = call spir_func i32 @_Z10atomic_minPU3AS1Vii(ptr addrspace(1) %out, i32 -3)
  %old.at = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %old, ptr addrspace(1) %old.at
  ret void
}

declare spir_func i32 @_Z14atomic_cmpxchgPU3AS1Viii(ptr addrspace(1), i32, i32)
declare spir_func i32 @_Z10atomic_minPU3AS1Vjj(ptr addrspace(1), i32)
declare spir_func i32 @_Z10atomic_minPU3AS1Vii(ptr addrspace(1), i32)
