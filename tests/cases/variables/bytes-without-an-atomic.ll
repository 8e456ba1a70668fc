; Without a narrow atomic in the module, a variable keeps its type.
; CHECK-NOT OpTypeStruct
; CASTS 0
target triple = "spirv64-unknown-unknown"

@flag = addrspace(1) global i8 0, align 1

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %old = atomicrmw add ptr addrspace(1) %out, i32 1 monotonic
  store i8 1, ptr addrspace(1) @flag
  ret void
}
