; The optimiser wrote element and field addresses as byte offsets. %in points to float, %pair to its struct.
; CASTS 0
target triple = "spirv64-unknown-unknown"

%pair = type { i16, [3 x float] }

define spir_kernel void @gather(ptr addrspace(1) %in, ptr addrspace(1) %pair, i64 %i) {
  %row = getelementptr inbounds float, ptr addrspace(1) %in, i64 %i
  %left = getelementptr inbounds i8, ptr addrspace(1) %row, i64 -4
  %bytes = shl i64 %i, 3
  %far = getelementptr inbounds i8, ptr addrspace(1) %in, i64 %bytes
  %a = load float, ptr addrspace(1) %left, align 4
  %b = load float, ptr addrspace(1) %far, align 4
  %sum = fadd float %a, %b
  %item = getelementptr inbounds %pair, ptr addrspace(1) %pair, i64 %i
  %third = getelementptr inbounds i8, ptr addrspace(1) %item, i64 12
  store i16 1, ptr addrspace(1) %item, align 4
  store float %sum, ptr addrspace(1) %third, align 4
  ret void
}
