; A phi of a pointer to float and a pointer to i32 has one type. The cast comes before it, once for an edge that repeats,
; and the predecessor that cannot be reached is gone.
; CASTS 1
; CHECK OpBitcast
; CHECK OpPhi
; CHECK-COUNT 1: OpPhi
; IN i32 2
; OUT i32 0x3f800000
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %real = alloca float
  %whole = alloca i32
  store float 1.0, ptr %real
  store i32 7, ptr %whole
  %choice = load i32, ptr addrspace(1) %in
  switch i32 %choice, label %other [ i32 1, label %join
                                     i32 2, label %join ]
other:
  br label %join
dead:
  br label %join
join:
  %either = phi ptr [ %real, %entry ], [ %real, %entry ], [ %whole, %other ], [ null, %dead ]
  %value = load i32, ptr %either
  store i32 %value, ptr addrspace(1) %out
  ret void
}
