; A private array has the length of a specialisation constant, which core SPIR-V can say.
; FLAGS --ext -all
; CHECK OpSpecConstant
; CHECK OpTypeArray
; IN i32 5 77
; OUT i32 77 6
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %length = call spir_func i32 @_Z20__spirv_SpecConstantii(i32 3, i32 6)
  %array = alloca i32, i32 %length, align 4
  %i = load i32, ptr addrspace(1) %in, align 4
  %x.from = getelementptr i32, ptr addrspace(1) %in, i64 1
  %x = load i32, ptr addrspace(1) %x.from, align 4
  %at = getelementptr i32, ptr %array, i32 %i
  store volatile i32 %x, ptr %at, align 4
  %back = load volatile i32, ptr %at, align 4
  store i32 %back, ptr addrspace(1) %out, align 4
  %out.i32.1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %length, ptr addrspace(1) %out.i32.1, align 4
  ret void
}

declare spir_func i32 @_Z20__spirv_SpecConstantii(i32, i32)
