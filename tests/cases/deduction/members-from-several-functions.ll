; Each function sees one member of the record, and the caller none.
; CASTS 0
; IN i32 5
; IN f32 0.5
; IN i16 1 -9
; OUT i32 5
; OUT f32 0.5
; OUT i16 -9
define internal spir_func i32 @count(ptr addrspace(1) %p) {
  %n = load i32, ptr addrspace(1) %p
  ret i32 %n
}

define internal spir_func float @weight(ptr addrspace(1) %p) {
  %at = getelementptr inbounds i8, ptr addrspace(1) %p, i64 4
  %w = load float, ptr addrspace(1) %at
  ret float %w
}

define internal spir_func i16 @tag(ptr addrspace(1) %inner) {
  %flag = load i8, ptr addrspace(1) %inner
  %at = getelementptr inbounds i8, ptr addrspace(1) %inner, i64 2
  %t = load i16, ptr addrspace(1) %at
  ret i16 %t
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %n = call spir_func i32 @count(ptr addrspace(1) %in)
  %w = call spir_func float @weight(ptr addrspace(1) %in)
  %inner = getelementptr inbounds i8, ptr addrspace(1) %in, i64 8
  %t = call spir_func i16 @tag(ptr addrspace(1) %inner)
  store i32 %n, ptr addrspace(1) %out
  %w.to = getelementptr inbounds i8, ptr addrspace(1) %out, i64 4
  store float %w, ptr addrspace(1) %w.to
  %t.to = getelementptr inbounds i8, ptr addrspace(1) %out, i64 8
  store i16 %t, ptr addrspace(1) %t.to
  ret void
}
