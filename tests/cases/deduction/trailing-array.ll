; A count and then an array of any length, which is reached by its type and by bytes.
; CASTS 0
; IN i32 1 0
; IN f64 1 2 3 4
; OUT f64 7
%pair = type { double, double }

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %i = load i32, ptr addrspace(1) %in
  %pairs = getelementptr inbounds i8, ptr addrspace(1) %in, i64 8
  %pair = getelementptr inbounds %pair, ptr addrspace(1) %pairs, i32 %i
  %a = load double, ptr addrspace(1) %pair
  %bytes = shl nsw i32 %i, 4
  %again = getelementptr inbounds i8, ptr addrspace(1) %pairs, i32 %bytes
  %second = getelementptr inbounds i8, ptr addrspace(1) %again, i64 8
  %b = load double, ptr addrspace(1) %second
  %sum = fadd double %a, %b
  store double %sum, ptr addrspace(1) %out
  ret void
}
