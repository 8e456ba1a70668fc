; A thread_local variable that is named directly is refused, unless it is a constant.
target triple = "spirv64-unknown-unknown"
@n = internal thread_local addrspace(1) global i32 0 ; ERROR unsupported: thread_local
@imported = external thread_local(initialexec) addrspace(1) global i32 ; ERROR unsupported: thread_local
@same = thread_local addrspace(1) constant i32 1
declare spir_func i64 @_Z13get_global_idj(i32)
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = atomicrmw add ptr addrspace(1) @n, i32 1 syncscope("device") monotonic
  %i = call spir_func i64 @_Z13get_global_idj(i32 0)
  %p = getelementptr i32, ptr addrspace(1) %out, i64 %i
  store i32 %x, ptr addrspace(1) %p
  ret void
}
