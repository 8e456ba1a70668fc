; A function that relies on its caller to extend a byte and a short is called through a pointer.
; PoCL makes no indirect call, so this checks that the pointer leads to a direct one.
; FLAGS --ext +SPV_INTEL_function_pointers
; CHECK-NOT OpConstantFunctionPointerINTEL {{.*}} %combine
; CHECK OpFunctionCall %uint %combine
target triple = "spirv64-unknown-unknown"

@hook = internal addrspace(1) global ptr @combine, align 8

define internal spir_func i32 @combine(i8 signext %a, i16 zeroext %b) noinline {
  %x = sext i8 %a to i32
  %y = zext i16 %b to i32
  %r = add i32 %x, %y
  ret i32 %r
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load i32, ptr addrspace(1) %in, align 4
  %b.from = getelementptr i32, ptr addrspace(1) %in, i64 1
  %b = load i32, ptr addrspace(1) %b.from, align 4
  %c.from = getelementptr i32, ptr addrspace(1) %in, i64 2
  %c = load i32, ptr addrspace(1) %c.from, align 4
  %mixed.a = add i32 %a, %c
  %mixed.b = add i32 %b, %c
  store volatile i32 %mixed.a, ptr addrspace(1) %in, align 4
  store volatile i32 %mixed.b, ptr addrspace(1) %in, align 4
  %byte = trunc i32 %mixed.a to i8
  %short = trunc i32 %mixed.b to i16
  %f = load volatile ptr, ptr addrspace(1) @hook, align 8
  %r = call spir_func i32 %f(i8 signext %byte, i16 zeroext %short)
  store i32 %r, ptr addrspace(1) %out, align 4
  ret void
}
