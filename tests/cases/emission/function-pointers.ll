; FLAGS --ext +SPV_INTEL_function_pointers
; CHECK OpCapability FunctionPointersINTEL
; CHECK OpExtension "SPV_INTEL_function_pointers"
; CHECK OpConstantFunctionPointerINTEL
; CHECK OpFunctionPointerCallINTEL %uint
@table = addrspace(1) global [2 x ptr] [ptr @twice, ptr @outside]

declare i32 @outside(i32)

define spir_kernel void @test(ptr addrspace(1) %out, i64 %which) {
  %slot = getelementptr [2 x ptr], ptr addrspace(1) @table, i64 0, i64 %which
  %function = load ptr, ptr addrspace(1) %slot
  %result = call i32 %function(i32 4)
  store i32 %result, ptr addrspace(1) %out
  ret void
}

define i32 @twice(i32 %x) {
  %twice = add i32 %x, %x
  ret i32 %twice
}
