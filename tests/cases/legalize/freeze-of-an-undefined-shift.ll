; A frozen value is the same at each use, and one that is computed from a buffer costs only a volatile load.
; CHECK-COUNT 4: Volatile
; IN i32 7
; OUT i32 5 8
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in, align 8
  %amount = or i32 %x, 32
  %poison = shl i32 %x, %amount
  %frozen = freeze i32 %poison
  %raised = add i32 %frozen, 5
  %five = sub i32 %raised, %frozen
  store i32 %five, ptr addrspace(1) %out, align 4
  %sum = add nsw i32 %x, 1
  %plain = freeze i32 %sum
  %plain.to = getelementptr i8, ptr addrspace(1) %out, i64 4
  store i32 %plain, ptr addrspace(1) %plain.to, align 4
  ret void
}
