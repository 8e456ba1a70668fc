; Odd types cross calls, and a call with the wrong type passes what fits.
; IN i32 -3 4 5 6 7
; OUT i64 -3 -1
; OUT i32 -3 4 5 6 7 9 11
target triple = "spirv64-unknown-unknown"

define internal spir_func { i128, <5 x i32> } @widen(i24 signext %a, <5 x i32> %v, i1 %keep) noinline {
  %wide = sext i24 %a to i128
  %started = insertvalue { i128, <5 x i32> } poison, i128 %wide, 0
  %whole = insertvalue { i128, <5 x i32> } %started, <5 x i32> %v, 1
  %chosen = select i1 %keep, { i128, <5 x i32> } %whole, { i128, <5 x i32> } zeroinitializer
  ret { i128, <5 x i32> } %chosen
}

define internal spir_func i32 @first(i32 %x) noinline {
  ret i32 %x
}

define internal spir_func i32 @ignoring(i32 %x, ...) noinline {
  ret i32 %x
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load i24, ptr addrspace(1) %in, align 8
  %v = load <5 x i32>, ptr addrspace(1) %in, align 8
  %result = call spir_func { i128, <5 x i32> } @widen(i24 signext %a, <5 x i32> %v, i1 true)
  %wide = extractvalue { i128, <5 x i32> } %result, 0
  store i128 %wide, ptr addrspace(1) %out, align 8
  %lanes = extractvalue { i128, <5 x i32> } %result, 1
  %lanes.to = getelementptr i8, ptr addrspace(1) %out, i64 16
  store <5 x i32> %lanes, ptr addrspace(1) %lanes.to, align 4
  %surplus = call spir_func i32 @first(i32 9, i32 8) ; WARNING call-mismatch: is called as
  %surplus.to = getelementptr i8, ptr addrspace(1) %out, i64 36
  store i32 %surplus, ptr addrspace(1) %surplus.to, align 4
  %variadic = call spir_func i32 (i32, ...) @ignoring(i32 11, double 1.0)
  %variadic.to = getelementptr i8, ptr addrspace(1) %out, i64 40
  store i32 %variadic, ptr addrspace(1) %variadic.to, align 4
  ret void
}
