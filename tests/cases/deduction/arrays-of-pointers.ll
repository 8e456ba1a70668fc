; Two arrays of one LLVM type hold different pointers, and an array in a struct differs from its neighbour.
; CASTS 0
; CHECK-IR %views = type { i32 addrspace(1)*, [2 x float addrspace(1)*] }
%views = type { ptr addrspace(1), [2 x ptr addrspace(1)] }

define spir_kernel void @fill(ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %c, ptr addrspace(1) %views, i64 %i) {
  %reals = alloca [2 x ptr addrspace(1)]
  %words = alloca [2 x ptr addrspace(1)]
  store ptr addrspace(1) %a, ptr %reals
  %second = getelementptr inbounds i8, ptr %reals, i64 8
  store ptr addrspace(1) %b, ptr %second
  store ptr addrspace(1) %c, ptr %words
  %real.at = getelementptr inbounds [2 x ptr addrspace(1)], ptr %reals, i64 0, i64 %i
  %real = load ptr addrspace(1), ptr %real.at
  store float 1.0, ptr addrspace(1) %real
  %word.at = getelementptr inbounds ptr addrspace(1), ptr %words, i64 %i
  %word = load ptr addrspace(1), ptr %word.at
  store i32 1, ptr addrspace(1) %word
  store ptr addrspace(1) %c, ptr addrspace(1) %views
  %view = getelementptr inbounds %views, ptr addrspace(1) %views, i64 0, i32 1, i64 %i
  store ptr addrspace(1) %b, ptr addrspace(1) %view
  ret void
}
