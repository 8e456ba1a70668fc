; A count, and then records of which only a stride and two offsets are left.
; CASTS 0
; IN i64 1
; IN f32 1.5
; IN i16 0 2
; IN f32 2.5
; IN i16 0 3
; OUT f32 2.5
; OUT i16 3
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %i = load i64, ptr addrspace(1) %in
  %bytes = shl i64 %i, 3
  %records = getelementptr inbounds i8, ptr addrspace(1) %in, i64 8
  %record = getelementptr inbounds i8, ptr addrspace(1) %records, i64 %bytes
  %x = load float, ptr addrspace(1) %record
  %tag.at = getelementptr inbounds i8, ptr addrspace(1) %record, i64 6
  %tag = load i16, ptr addrspace(1) %tag.at
  store float %x, ptr addrspace(1) %out
  %tag.to = getelementptr inbounds i8, ptr addrspace(1) %out, i64 4
  store i16 %tag, ptr addrspace(1) %tag.to
  ret void
}
