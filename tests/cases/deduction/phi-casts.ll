; An operand of another type is cast once for a predecessor with two edges; an unreachable one is dropped.
; CASTS 1
; CHECK-IR phi float addrspace(1)*
; IN f32 2
; OUT f32 2
@word = addrspace(1) global i32 1073741824

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %real = load float, ptr addrspace(1) %in
  %which = fptosi float %real to i32
  switch i32 %which, label %other [ i32 1, label %join
                                    i32 2, label %join ]
other:
  br label %join
dead:
  %circular = getelementptr i64, ptr addrspace(1) %circular, i64 1
  br label %join
join:
  %p = phi ptr addrspace(1) [ @word, %entry ], [ @word, %entry ], [ %in, %other ], [ %circular, %dead ]
  %x = load float, ptr addrspace(1) %p
  store float %x, ptr addrspace(1) %out
  ret void
}
