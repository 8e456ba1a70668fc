; Functions that take a boolean, a struct by value and room for a result, and read it as different types, are called through one pointer.
; PoCL makes no indirect call, so this checks that the pointer leads to a direct one.
; FLAGS --ext +SPV_INTEL_function_pointers
; CHECK-NOT OpConstantFunctionPointerINTEL {{.*}} %as_
; CHECK-COUNT 2: OpFunctionCall %void %as_
target triple = "spirv64-unknown-unknown"

%pair = type { i32, i32 }

define internal spir_func void @as.long(ptr sret(i64) %result, ptr byval(%pair) align 8 %p, i1 zeroext %flag) {
  %both = load i64, ptr %p, align 8
  store i64 %both, ptr %result, align 8
  ret void
}

define internal spir_func void @as.pair(ptr sret(i64) %result, ptr byval(%pair) align 8 %p, i1 zeroext %flag) {
  %a = load i32, ptr %p, align 8
  %b.at = getelementptr i8, ptr %p, i64 4
  %b = load i32, ptr %b.at, align 4
  %sum = add i32 %a, %b
  store volatile i32 0, ptr %p, align 8
  %r = select i1 %flag, i32 %sum, i32 0
  store i32 %r, ptr %result, align 8
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %result = alloca i64, align 8
  %p = alloca %pair, align 8
  %which = load i32, ptr addrspace(1) %in, align 4
  %from = getelementptr i32, ptr addrspace(1) %in, i64 1
  call void @llvm.memcpy.p0.p1.i64(ptr align 8 %p, ptr addrspace(1) align 4 %from, i64 8, i1 false)
  %flag = icmp ne i32 %which, 0
  %f = select i1 %flag, ptr @as.pair, ptr @as.long
  call spir_func void %f(ptr sret(i64) %result, ptr byval(%pair) align 8 %p, i1 zeroext %flag)
  %r = load i32, ptr %result, align 8
  %kept = load i32, ptr %p, align 8
  store i32 %r, ptr addrspace(1) %out, align 4
  %out.i32.1 = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %kept, ptr addrspace(1) %out.i32.1, align 4
  ret void
}
