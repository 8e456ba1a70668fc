; Pointers convert between spaces that SPIR-V has no direct cast for, and null stays null.
; IN i32 1
; OUT i32 20 1
target triple = "spirv64-unknown-unknown"

@table = internal addrspace(2) constant [2 x i32] [i32 10, i32 20]

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %index = load i32, ptr addrspace(1) %in, align 8
  %at = getelementptr [2 x i32], ptr addrspace(2) @table, i32 0, i32 %index
  %generic = addrspacecast ptr addrspace(2) %at to ptr addrspace(4)
  %value = load i32, ptr addrspace(4) %generic
  store i32 %value, ptr addrspace(1) %out, align 4
  %is.null = icmp eq ptr addrspace(3) addrspacecast (ptr addrspace(1) null to ptr addrspace(3)), null
  %is.null.wide = zext i1 %is.null to i32
  %is.null.wide.to = getelementptr i8, ptr addrspace(1) %out, i64 4
  store i32 %is.null.wide, ptr addrspace(1) %is.null.wide.to, align 4
  ret void
}
