; Hints leave values alone, `ptrmask` aligns an address, and a trap ends the function.
; IN i32 6 7 8 9
; OUT i32 8 0
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in, align 8
  %is.six = icmp eq i32 %x, 6
  call void @llvm.assume(i1 true) [ "align"(ptr addrspace(1) %in, i64 4) ]
  %likely = call i1 @llvm.expect.i1(i1 %is.six, i1 false)
  %inside = getelementptr i8, ptr addrspace(1) %in, i64 11
  %aligned = call ptr addrspace(1) @llvm.ptrmask.p1.i64(ptr addrspace(1) %inside, i64 -4)
  %third = load i32, ptr addrspace(1) %aligned
  store i32 %third, ptr addrspace(1) %out, align 4
  br i1 %likely, label %fail, label %end
fail:
  call void @llvm.trap()
  unreachable
end:
  %x.to = getelementptr i8, ptr addrspace(1) %out, i64 4
  store i32 %x, ptr addrspace(1) %x.to, align 4
  ret void
}
