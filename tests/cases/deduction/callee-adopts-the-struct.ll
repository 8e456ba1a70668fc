; Only offsets are left in the callee, which takes the struct that its caller has.
; CASTS 0
; CHECK-IR @fill(%item*
; IN i32 0
; OUT i16 7
%item = type { i32, float, [2 x i16] }

define internal spir_func void @fill(ptr %p) {
  %b = getelementptr inbounds i8, ptr %p, i64 4
  store float 1.0, ptr %b
  %c = getelementptr inbounds i8, ptr %p, i64 10
  store i16 7, ptr %c
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %items = alloca [3 x %item]
  %second = getelementptr inbounds i8, ptr %items, i64 12
  call spir_func void @fill(ptr %second)
  %last = getelementptr inbounds i8, ptr %items, i64 22
  %value = load i16, ptr %last
  store i16 %value, ptr addrspace(1) %out
  ret void
}
