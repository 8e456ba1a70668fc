; The length is computed from a specialisation constant, and the `alloca` is not in the entry block.
; FLAGS --ext -all
; IN i32 7
; OUT f32 1.5 2.5
; CHECK OpSpecConstantOp %{{.*}} IMul
target triple = "spirv64-unknown-unknown"

%cell = type { i8, float, i32 }
declare spir_func i32 @_Z20__spirv_SpecConstantii(i32, i32)

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %i = load i32, ptr addrspace(1) %in
  br label %later
later:
  %rows = call spir_func i32 @_Z20__spirv_SpecConstantii(i32 3, i32 4)
  %wide = sext i32 %rows to i64
  %count = mul i64 %wide, 2
  %cells = alloca %cell, i64 %count, align 16
  %floats = alloca float, i32 %rows
  %last = getelementptr %cell, ptr %cells, i32 %i, i32 1
  store volatile float 1.5, ptr %last
  store volatile float 2.5, ptr %floats
  %a = load volatile float, ptr %last
  %b = load volatile float, ptr %floats
  %to.0 = getelementptr float, ptr addrspace(1) %out, i64 0
  store float %a, ptr addrspace(1) %to.0
  %to.1 = getelementptr float, ptr addrspace(1) %out, i64 1
  store float %b, ptr addrspace(1) %to.1
  ret void
}
