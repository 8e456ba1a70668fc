; The intrinsics of LLVM's SPIR-V target read built-in variables, and a dimension that does not exist has size 1.
; CHECK BuiltIn GlobalSize
; CHECK OpControlBarrier
; IN i32 7
; OUT i32 0 1 1
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %dimension = load i32, ptr addrspace(1) %in
  %id = call i32 @llvm.spv.thread.id.i32(i32 0)
  %size = call i32 @llvm.spv.global.size.i32(i32 0)
  %beyond = call i32 @llvm.spv.global.size.i32(i32 %dimension)
  call void @llvm.spv.group.memory.barrier.with.group.sync()
  %first = insertvalue [3 x i32] poison, i32 %id, 0
  %second = insertvalue [3 x i32] %first, i32 %size, 1
  %all = insertvalue [3 x i32] %second, i32 %beyond, 2
  store [3 x i32] %all, ptr addrspace(1) %out
  ret void
}
