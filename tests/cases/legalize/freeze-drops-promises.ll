; No promise stays on what a frozen value is computed from, and what a driver may compute in several ways is fixed once.
; CHECK-IR-NOT {{disjoint|nneg|exact|samesign|nusw|nuw|nnan}}
; CHECK-COUNT 6: Volatile
declare i32 @__spirv_ShiftLeftLogical(i32, i32)
declare void @take(i1, float, i32)

define spir_kernel void @test(ptr addrspace(1) %p, i32 %a, i32 %b, float %x) {
  %joined = or disjoint i32 %a, %b
  %halved = lshr exact i32 %joined, 1
  %wide = zext nneg i32 %halved to i64
  %at = getelementptr nusw nuw i32, ptr addrspace(1) %p, i64 %wide
  %is.above = icmp samesign ugt ptr addrspace(1) %at, %p
  %is.small = fcmp nnan olt float %x, 1.0
  %both = and i1 %is.above, %is.small
  %truth = freeze i1 %both
  %square = fmul contract float %x, %x
  %rounded = freeze float %square
  %shifted = call i32 @__spirv_ShiftLeftLogical(i32 %a, i32 %b)
  %number = freeze i32 %shifted
  call void @take(i1 %truth, float %rounded, i32 %number)
  ret void
}
