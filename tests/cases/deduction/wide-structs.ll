; The fields of a wide struct are typed by all their users, however each reaches them: by name, by bytes, from a struct
; around it, or in a value. One points back to the struct.
; CASTS 0
; CHECK-IR %context = type { float addrspace(1)*, %pair, [2 x i16 addrspace(1)*], %context addrspace(1)*, %padding }
; CHECK-COUNT 4: OpTypeStruct
%padding = type { i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8, i8 }
%pair = type { i32, ptr addrspace(1) }
%context = type { ptr addrspace(1), %pair, [2 x ptr addrspace(1)], ptr addrspace(1), %padding }
%outer = type { i64, [3 x %context] }

define spir_func void @by_name(ptr addrspace(1) %context) {
  %real = load ptr addrspace(1), ptr addrspace(1) %context
  store float 1.0, ptr addrspace(1) %real
  %link = getelementptr %context, ptr addrspace(1) %context, i64 0, i32 3
  store ptr addrspace(1) %context, ptr addrspace(1) %link
  ret void
}

define spir_func void @by_bytes(ptr addrspace(1) %context, i64 %i) {
  %shorts = getelementptr i8, ptr addrspace(1) %context, i64 24
  %at = getelementptr ptr addrspace(1), ptr addrspace(1) %shorts, i64 %i
  %short = load ptr addrspace(1), ptr addrspace(1) %at
  store i16 1, ptr addrspace(1) %short
  %number = getelementptr i8, ptr addrspace(1) %context, i64 8
  store i32 1, ptr addrspace(1) %number
  ret void
}

define spir_func void @by_value(%context %context) {
  %pair = extractvalue %context %context, 1
  %long = extractvalue %pair %pair, 1
  store i64 1, ptr addrspace(1) %long
  ret void
}

define spir_kernel void @around(ptr addrspace(1) %outer, i64 %i) {
  %context = getelementptr %outer, ptr addrspace(1) %outer, i64 0, i32 1, i64 %i
  call spir_func void @by_name(ptr addrspace(1) %context)
  call spir_func void @by_bytes(ptr addrspace(1) %context, i64 %i)
  %value = load %context, ptr addrspace(1) %context
  call spir_func void @by_value(%context %value)
  ret void
}
