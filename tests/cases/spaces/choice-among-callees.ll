; A call through a table goes to one of the functions in it, and one that is never set goes nowhere. `@twice` has the type
; of the callees but is in no table, so the call in it is no recursion.
; FLAGS
; FLAGS --target-env opencl2.0
; CHECK-NOT INTEL
; CHECK Switch
; IN i32 1 6
; OUT i32 1296 1
@steps = private constant [2 x ptr] [ptr @negate, ptr @square]
@hook = internal global ptr null

define internal spir_func i32 @negate(i32 %which, i32 %x) {
  %negated = sub i32 0, %x
  ret i32 %negated
}

define internal spir_func i32 @square(i32 %which, i32 %x) {
  %square = mul i32 %x, %x
  ret i32 %square
}

define internal spir_func i32 @twice(i32 %which, i32 %x) {
  %at = getelementptr ptr, ptr @steps, i32 %which
  %step = load ptr, ptr %at
  %once = call spir_func i32 %step(i32 0, i32 %x)
  %twice = call spir_func i32 %step(i32 0, i32 %once)
  ret i32 %twice
}

define internal spir_func i32 @run(ptr %function, i32 %which, i32 %x) {
  %result = call spir_func i32 %function(i32 %which, i32 %x)
  ret i32 %result
}

define spir_kernel void @test(ptr %in, ptr %out) {
  %which = load i32, ptr %in
  %x.at = getelementptr i32, ptr %in, i64 1
  %x = load i32, ptr %x.at
  %result = call spir_func i32 @run(ptr @twice, i32 %which, i32 %x)
  store i32 %result, ptr %out
  %at = getelementptr ptr, ptr @steps, i32 %which
  %step = load ptr, ptr %at
  %is.square = icmp eq ptr %step, @square
  %square = zext i1 %is.square to i32
  %second = getelementptr i32, ptr %out, i64 1
  store i32 %square, ptr %second
  %hook = load ptr, ptr @hook
  %is.set = icmp ne ptr %hook, null
  br i1 %is.set, label %hooked, label %done
hooked:
  call spir_func void %hook()
  br label %done
done:
  ret void
}
