; Each turn's alloca is a new variable, also when its address is kept by an atomic builtin.
target triple = "spirv64-unknown-unknown"
declare spir_func i64 @_Z9atom_xchgPU3AS1Vmm(ptr addrspace(1), i64)
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %n, %loop ]
  %a = alloca i32 ; ERROR unsupported: may outlive the turn
  store i32 %i, ptr %a
  %ai = ptrtoint ptr %a to i64
  %prev = call spir_func i64 @_Z9atom_xchgPU3AS1Vmm(ptr addrspace(1) %in, i64 %ai)
  %n = add i32 %i, 1
  %more = icmp ult i32 %n, 2
  br i1 %more, label %loop, label %done
done:
  %p = inttoptr i64 %prev to ptr
  %x = load i32, ptr %p
  store i32 %x, ptr addrspace(1) %out
  ret void
}
