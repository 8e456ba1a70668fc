; A load and a store happen only if a condition holds, in the spelling that Triton uses.
; CHECK-NOT OpExtension
; IN i32 1 55
; OUT i32 55 -1
target triple = "spir64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %flag = load i32, ptr addrspace(1) %in, align 4
  %on = icmp ne i32 %flag, 0
  %off = xor i1 %on, true
  %at = getelementptr i32, ptr addrspace(1) %in, i64 1
  %a = call spir_func i32 @_Z27__spirv_PredicatedLoadINTELPU3AS1vbi(ptr addrspace(1) %at, i1 %on, i32 -1)
  %b = call spir_func i32 @_Z27__spirv_PredicatedLoadINTELPU3AS1vbi(ptr addrspace(1) null, i1 %off, i32 -1)
  call spir_func void @_Z28__spirv_PredicatedStoreINTELPU3AS1vib(ptr addrspace(1) %out, i32 %a, i1 %on)
  %out.i32.1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %b, ptr addrspace(1) %out.i32.1, align 4
  ret void
}

declare spir_func i32 @_Z27__spirv_PredicatedLoadINTELPU3AS1vbi(ptr addrspace(1), i1, i32)
declare spir_func void @_Z28__spirv_PredicatedStoreINTELPU3AS1vib(ptr addrspace(1), i32, i1)
