; A failed check calls a function that traps. That function returns, so its caller must not reach `OpUnreachable`, which
; would let the driver drop the check. One that no call leads to stays.
; CHECK-COUNT 1: OpUnreachable
; IN i32 9
; OUT i32 1 0
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  store i32 1, ptr addrspace(1) %out
  %index = load i32, ptr addrspace(1) %in
  %fits = icmp ult i32 %index, 4
  br i1 %fits, label %inside, label %outside
outside:
  call void @fail()
  unreachable
inside:
  %second = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 2, ptr addrspace(1) %second
  ret void
}

define internal void @fail() noreturn {
  call void @llvm.trap()
  unreachable
}

define i32 @with_a_shared_end(i32 %n) {
  switch i32 %n, label %impossible [ i32 0, label %failed  i32 1, label %done ]
failed:
  call void @fail()
  br label %end
end:
  unreachable
impossible:
  unreachable
done:
  ret i32 %n
}

define { i32, target("spirv.Sampler") } @without_a_zero() {
  call void @fail()
  unreachable
}
