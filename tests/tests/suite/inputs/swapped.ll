; out = the running sums of the squares of in[0] to in[3], with AdaptiveCpp's address spaces: 0 is generic and 4 is private.
target datalayout = "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-A4-n8:16:32:64"
target triple = "spir64-unknown-unknown"

define internal spir_func void @add(ptr %sum, ptr %value, ptr %result) noinline {
  %before = load i32, ptr %sum
  %factor = load i32, ptr %value
  %square = mul i32 %factor, %factor
  %after = add i32 %before, %square
  store i32 %after, ptr %sum
  store i32 %after, ptr %result
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %slot = alloca i32, align 4, addrspace(4)
  call void @llvm.memset.p4.i64(ptr addrspace(4) %slot, i8 0, i64 4, i1 false)
  %sum = addrspacecast ptr addrspace(4) %slot to ptr
  %values = addrspacecast ptr addrspace(1) %in to ptr
  %results = addrspacecast ptr addrspace(1) %out to ptr
  br label %loop

loop:
  %at = phi i64 [ 0, %entry ], [ %next, %loop ]
  %value = getelementptr i32, ptr %values, i64 %at
  %result = getelementptr i32, ptr %results, i64 %at
  call spir_func void @add(ptr %sum, ptr %value, ptr %result)
  %next = add i64 %at, 1
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %done

done:
  ret void
}

declare void @llvm.memset.p4.i64(ptr addrspace(4), i8, i64, i1)
