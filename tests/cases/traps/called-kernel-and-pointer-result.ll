; A kernel that traps stops the kernel that called it, and a function that may trap still returns its pointer.
; CASTS 0
; IN i32 1
; OUT i32 11 0 0
target triple = "spirv64-unknown-unknown"

declare void @llvm.ubsantrap(i8)

define internal spir_func ptr addrspace(1) @element(ptr addrspace(1) %all, i32 %at) {
  %fits = icmp ult i32 %at, 1
  br i1 %fits, label %good, label %bad
bad:
  call void @llvm.ubsantrap(i8 1)
  unreachable
good:
  %found = getelementptr i32, ptr addrspace(1) %all, i32 %at
  ret ptr addrspace(1) %found
}

define spir_kernel void @inner(ptr addrspace(1) %out, i32 %at) {
  %to = call spir_func ptr addrspace(1) @element(ptr addrspace(1) %out, i32 %at)
  store i32 11, ptr addrspace(1) %to
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %past = load i32, ptr addrspace(1) %in
  call spir_kernel void @inner(ptr addrspace(1) %out, i32 0)
  call spir_kernel void @inner(ptr addrspace(1) %out, i32 %past)
  %last = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 99, ptr addrspace(1) %last
  ret void
}
