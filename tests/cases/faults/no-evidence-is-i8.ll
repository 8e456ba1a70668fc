; A pointer with no evidence and a pointer to i8 are one type, also as the pointee of another pointer.
; CASTS 0
; CHECK-COUNT 2: OpTypePointer
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %unused, ptr addrspace(1) %byte, ptr addrspace(1) %to.unknown, ptr addrspace(1) %to.bytes) {
  store i8 1, ptr addrspace(1) %byte
  store ptr addrspace(1) null, ptr addrspace(1) %to.unknown
  store ptr addrspace(1) %byte, ptr addrspace(1) %to.bytes
  ret void
}
