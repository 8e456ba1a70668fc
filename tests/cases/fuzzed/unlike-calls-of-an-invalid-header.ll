; Nothing makes these calls agree, so their arguments tell nothing of each other.
target triple = "spirv64-unknown-unknown"

declare spir_kernel ptr @invalid(ptr addrspace(1)) ; ERROR invalid: must return `void`

define spir_kernel void @test(ptr addrspace(1) %in) {
  %flag = load i32, ptr addrspace(1) %in
  %a = call ptr @invalid(ptr addrspace(1) %in)
  %b = call { ptr, i8 } @invalid(<1 x ptr addrspace(1)> <ptr addrspace(1) poison>)
  %c = call ptr @invalid(ptr null, { ptr, ptr } zeroinitializer)
  store i32 %flag, ptr %a
  ret void
}
