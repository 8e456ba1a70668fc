; An address that only constants change on its way through an integer keeps its space, and so does local memory.
; CHECK-NOT GenericPointer
; CHECK-IR addrspace(3)* %aligned
; IN i32 9
; OUT i32 9
@tile = internal addrspace(3) global [16 x i32] undef, align 4

define spir_kernel void @test(ptr %in, ptr %out) {
  %tile = addrspacecast ptr addrspace(3) @tile to ptr
  %address = ptrtoint ptr %tile to i64
  %past = add i64 %address, 15
  %rounded = and i64 %past, -16
  %aligned = inttoptr i64 %rounded to ptr
  %value = load i32, ptr %in
  store volatile i32 %value, ptr %aligned
  %again = load volatile i32, ptr %aligned
  store i32 %again, ptr %out
  ret void
}
