; AdaptiveCpp's numbering (0 is generic) with no alloca and no A4: the atomic must stay atomic. With N work-items out[0] is 1000 N.
; CHECK OpAtomicIAdd {{%[^ ]+}} %out
; GLOBAL-SIZE 256
; LOCAL-SIZE 1
; OUT i32 256000
target triple = "spirv64-unknown-unknown"
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %g = addrspacecast ptr addrspace(1) %out to ptr
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %n, %loop ]
  %old = atomicrmw add ptr %g, i32 1 syncscope("device") monotonic, align 4
  %n = add i32 %i, 1
  %more = icmp ult i32 %n, 1000
  br i1 %more, label %loop, label %done
done:
  ret void
}
