; The OpenCL name, the mangled `__spirv_` name and the plain one give one instruction and one pointee.
; CASTS 0
; CHECK-COUNT 3: fract
; CHECK-COUNT 3: vloadn
; CHECK-COUNT 3: OpAtomicIAdd
; CHECK-COUNT 1: OpTypeFunction
define spir_kernel void @opencl(ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %c) {
  call spir_func float @_Z5fractfPU3AS1f(float 1.5, ptr addrspace(1) %a)
  call spir_func <2 x i16> @_Z6vload2mPU3AS1Ks(i64 0, ptr addrspace(1) %b)
  call spir_func i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1) %c, i32 1)
  ret void
}

define spir_kernel void @mangled(ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %c) {
  call spir_func float @_Z17__spirv_ocl_fractfPU3AS1f(float 1.5, ptr addrspace(1) %a)
  call spir_func <2 x i16> @_Z26__spirv_ocl_vloadn_Rshort2mPU3AS1Ksi(i64 0, ptr addrspace(1) %b, i32 2)
  call spir_func i32 @_Z18__spirv_AtomicIAddPU3AS1iiii(ptr addrspace(1) %c, i32 1, i32 0, i32 1)
  ret void
}

define spir_kernel void @plain(ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %c) {
  call spir_func float @__spirv_ocl_fract(float 1.5, ptr addrspace(1) %a)
  call spir_func <2 x i16> @__spirv_ocl_vloadn(i64 0, ptr addrspace(1) %b, i32 2)
  call spir_func i32 @__spirv_AtomicIAdd(ptr addrspace(1) %c, i32 1, i32 0, i32 1)
  ret void
}

declare spir_func float @_Z5fractfPU3AS1f(float, ptr addrspace(1))
declare spir_func float @_Z17__spirv_ocl_fractfPU3AS1f(float, ptr addrspace(1))
declare spir_func float @__spirv_ocl_fract(float, ptr addrspace(1))
declare spir_func <2 x i16> @_Z6vload2mPU3AS1Ks(i64, ptr addrspace(1))
declare spir_func <2 x i16> @_Z26__spirv_ocl_vloadn_Rshort2mPU3AS1Ksi(i64, ptr addrspace(1), i32)
declare spir_func <2 x i16> @__spirv_ocl_vloadn(i64, ptr addrspace(1), i32)
declare spir_func i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1), i32)
declare spir_func i32 @_Z18__spirv_AtomicIAddPU3AS1iiii(ptr addrspace(1), i32, i32, i32)
declare spir_func i32 @__spirv_AtomicIAdd(ptr addrspace(1), i32, i32, i32)
