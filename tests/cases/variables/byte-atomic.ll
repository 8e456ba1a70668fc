; An atomic on a one-byte variable accesses four bytes, so the variable has them, aligned.
; CHECK OpDecorate %flag Alignment 4
; CHECK OpConstant {{.*}} 3
; CHECK OpTypeStruct
; CHECK %flag = OpVariable {{%[^ ]*struct}}
; IN i32 5
; OUT i32 5 8
target triple = "spirv64-unknown-unknown"
@flag = internal addrspace(1) global i8 0, align 1
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in
  %b = trunc i32 %x to i8
  store i8 %b, ptr addrspace(1) @flag, align 1
  %old = atomicrmw add ptr addrspace(1) @flag, i8 3 syncscope("device") monotonic, align 1
  %new = load i8, ptr addrspace(1) @flag, align 1
  %o = zext i8 %old to i32
  %n = zext i8 %new to i32
  store i32 %o, ptr addrspace(1) %out
  %q = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %n, ptr addrspace(1) %q
  ret void
}
