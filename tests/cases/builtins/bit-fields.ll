; Bit fields are plain arithmetic, also when they are empty or fill the word.
; CHECK-NOT OpExtension
; IN i32 0x12345678 0 32
; OUT i32 0x67 -8 0x12345678 0 0x12340008 32 0x12345678 0x1e6a2c48
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in, align 4
  %none.at = getelementptr i8, ptr addrspace(1) %in, i64 4
  %none = load i32, ptr addrspace(1) %none.at, align 4
  %all.at = getelementptr i8, ptr addrspace(1) %in, i64 8
  %all = load i32, ptr addrspace(1) %all.at, align 4
  %byte = call spir_func i32 @_Z25bitfield_extract_unsignedjjj(i32 %x, i32 4, i32 8)
  store i32 %byte, ptr addrspace(1) %out, align 4
  %negative = call spir_func i32 @_Z23bitfield_extract_signedjjj(i32 %x, i32 0, i32 4)
  %negative.at = getelementptr i8, ptr addrspace(1) %out, i64 4
  store i32 %negative, ptr addrspace(1) %negative.at, align 4
  %whole = call spir_func i32 @_Z23bitfield_extract_signedjjj(i32 %x, i32 %none, i32 %all)
  %whole.at = getelementptr i8, ptr addrspace(1) %out, i64 8
  store i32 %whole, ptr addrspace(1) %whole.at, align 4
  %empty = call spir_func i32 @_Z23bitfield_extract_signedjjj(i32 %x, i32 %all, i32 %none)
  %empty.at = getelementptr i8, ptr addrspace(1) %out, i64 12
  store i32 %empty, ptr addrspace(1) %empty.at, align 4
  %cleared = call spir_func i32 @_Z15bitfield_insertjjjj(i32 %x, i32 %none, i32 4, i32 12)
  %cleared.at = getelementptr i8, ptr addrspace(1) %out, i64 16
  store i32 %cleared, ptr addrspace(1) %cleared.at, align 4
  %replaced = call spir_func i32 @_Z15bitfield_insertjjjj(i32 %x, i32 %all, i32 %none, i32 %all)
  %replaced.at = getelementptr i8, ptr addrspace(1) %out, i64 20
  store i32 %replaced, ptr addrspace(1) %replaced.at, align 4
  %kept = call spir_func i32 @_Z15bitfield_insertjjjj(i32 %x, i32 -1, i32 %all, i32 %none)
  %kept.at = getelementptr i8, ptr addrspace(1) %out, i64 24
  store i32 %kept, ptr addrspace(1) %kept.at, align 4
  %reversed = call spir_func i32 @_Z11bit_reversej(i32 %x)
  %reversed.at = getelementptr i8, ptr addrspace(1) %out, i64 28
  store i32 %reversed, ptr addrspace(1) %reversed.at, align 4
  ret void
}

declare spir_func i32 @_Z25bitfield_extract_unsignedjjj(i32, i32, i32)
declare spir_func i32 @_Z23bitfield_extract_signedjjj(i32, i32, i32)
declare spir_func i32 @_Z15bitfield_insertjjjj(i32, i32, i32, i32)
declare spir_func i32 @_Z11bit_reversej(i32)
