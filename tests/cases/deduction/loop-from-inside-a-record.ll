; A loop starts at the second member of a record, and reads the first from there.
; CASTS 0
; IN i32 1
; IN f32 1.5
; IN i32 0
; IN f32 2.5
; OUT f32 2.5
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %first = getelementptr inbounds i8, ptr addrspace(1) %in, i64 4
  br label %loop
loop:
  %at = phi ptr addrspace(1) [ %first, %entry ], [ %next, %loop ]
  %x = load float, ptr addrspace(1) %at
  %more.at = getelementptr inbounds i8, ptr addrspace(1) %at, i64 -4
  %more = load i32, ptr addrspace(1) %more.at
  %next = getelementptr inbounds i8, ptr addrspace(1) %at, i64 8
  %is_last = icmp eq i32 %more, 0
  br i1 %is_last, label %done, label %loop
done:
  store float %x, ptr addrspace(1) %out
  ret void
}
