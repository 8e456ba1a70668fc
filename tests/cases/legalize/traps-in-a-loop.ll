; A trap ends its block and the loop around it, and phis forget that edge. A debug trap only calls for a debugger.
; IN i32 2
; OUT i32 10 11 0 0
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %bad = load i32, ptr addrspace(1) %in
  call void @llvm.debugtrap()
  br label %turn
turn:
  %i = phi i32 [ 0, %entry ], [ %next, %write ]
  %fails = icmp eq i32 %i, %bad
  br i1 %fails, label %stop, label %write
stop:
  call void @llvm.ubsantrap(i8 3)
  %late = add i32 %i, 90
  store i32 %late, ptr addrspace(1) %out
  br label %after
after:
  call void @llvm.trap()
  br label %write
write:
  %base = phi i32 [ 10, %turn ], [ %late, %after ]
  %value = add i32 %base, %i
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %i
  store i32 %value, ptr addrspace(1) %at
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %turn, label %end
end:
  ret void
}

define i128 @with_a_result(i128 %x) {
  call void @llvm.trap()
  %slot = alloca i128
  store i128 %x, ptr %slot
  ret i128 %x
}
