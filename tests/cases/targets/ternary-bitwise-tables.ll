; The truth table is a constant of eight bits.
define spir_kernel void @combine(i32 %a, ptr addrspace(1) %p) {
  %unknown = call i32 @__spirv_BitwiseFunctionINTEL(i32 %a, i32 %a, i32 %a, i32 %a) ; ERROR builtin-arguments: constant
  %long = call i32 @__spirv_BitwiseFunctionINTEL(i32 %a, i32 %a, i32 %unknown, i32 256) ; ERROR builtin-arguments: constant
  store i32 %long, ptr addrspace(1) %p
  ret void
}

declare i32 @__spirv_BitwiseFunctionINTEL(i32, i32, i32, i32)
