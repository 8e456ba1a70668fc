; No device gives a variable in local memory its initializer, so one that the code may read is refused.
target triple = "spirv64-unknown-unknown"

@table = internal addrspace(3) global [2 x i32] [i32 10, i32 20], align 4 ; ERROR unsupported: does not initialize
@counter = internal addrspace(3) global i32 0 ; ERROR unsupported: does not initialize
@copied = internal addrspace(3) global [4 x i8] zeroinitializer ; ERROR unsupported: does not initialize
@escapes = internal addrspace(3) global i32 0 ; ERROR unsupported: does not initialize
@undefined = internal addrspace(3) global { i32, i32 } { i32 undef, i32 poison }

define i32 @reads(ptr %to) {
  %old = atomicrmw add ptr addrspace(3) @counter, i32 1 monotonic
  call void @llvm.memcpy.p0.p3.i64(ptr %to, ptr addrspace(3) @copied, i64 4, i1 false)
  store ptr addrspace(4) addrspacecast (ptr addrspace(3) @escapes to ptr addrspace(4)), ptr %to
  %any = load i32, ptr addrspace(3) @undefined
  ret i32 %any
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %i = load i32, ptr addrspace(1) %in, align 4
  %at = getelementptr i32, ptr addrspace(3) @table, i32 %i
  %v = load i32, ptr addrspace(3) %at, align 4
  store i32 %v, ptr addrspace(1) %out, align 4
  store volatile i32 0, ptr addrspace(3) %at, align 4
  ret void
}
