; The caller and two callees each use a part of an inner record, of which no type is left.
; CASTS 0
; IN i32 0 0 1
; IN f32 0.5
; IN i16 0 9
; OUT f32 0.5
; OUT i16 9
define internal spir_func float @weight(ptr addrspace(1) %inner) {
  %at = getelementptr inbounds i8, ptr addrspace(1) %inner, i64 4
  %w = load float, ptr addrspace(1) %at
  ret float %w
}

define internal spir_func i16 @tag(ptr addrspace(1) %inner) {
  %at = getelementptr inbounds i8, ptr addrspace(1) %inner, i64 10
  %t = load i16, ptr addrspace(1) %at
  ret i16 %t
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %id = load i64, ptr addrspace(1) %in
  %inner = getelementptr inbounds i8, ptr addrspace(1) %in, i64 8
  %count = load i32, ptr addrspace(1) %inner
  %w = call spir_func float @weight(ptr addrspace(1) %inner)
  %t = call spir_func i16 @tag(ptr addrspace(1) %inner)
  store float %w, ptr addrspace(1) %out
  %t.to = getelementptr inbounds i8, ptr addrspace(1) %out, i64 4
  store i16 %t, ptr addrspace(1) %t.to
  ret void
}
