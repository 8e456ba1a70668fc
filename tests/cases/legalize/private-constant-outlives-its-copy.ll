; A function passes on the address of its own copy of a constant in space 0, so that address must end with the call.
@yes = constant [2 x i8] c"y\00"
@no = constant [2 x i8] c"n\00"

declare void @show(ptr)
declare ptr @same(ptr)

define ptr @chosen(i1 %c) {
  %text = select i1 %c, ptr @yes, ptr @no
  ret ptr %text ; ERROR unsupported: private address space
}

define { ptr, i64 } @in_an_aggregate(i64 %n) {
  %start = insertvalue { ptr, i64 } poison, ptr @yes, 0
  %slice = insertvalue { ptr, i64 } %start, i64 %n, 1
  ret { ptr, i64 } %slice ; ERROR unsupported: `@yes`
}

define ptr @through_a_variable() {
  %result = alloca ptr
  store ptr @yes, ptr %result
  %text = load ptr, ptr %result
  ret ptr %text ; ERROR unsupported: `@yes`
}

define ptr @through_a_call() {
  %text = call ptr @same(ptr @no)
  ret ptr %text ; ERROR unsupported: `@no`
}

define void @stored(ptr %out) {
  store ptr @no, ptr %out ; ERROR unsupported: `@no`
  ret void
}

define void @copied_out(ptr %out) {
  %pair = alloca { i64, ptr }
  %field = getelementptr i8, ptr %pair, i64 8
  store ptr @no, ptr %field
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr %pair, i64 16, i1 false) ; ERROR unsupported: `@no`
  ret void
}

define i8 @within_the_call(ptr %out) {
  %arguments = alloca ptr
  store ptr @yes, ptr %arguments
  call void @show(ptr %arguments)
  call void @llvm.memcpy.p0.p0.i64(ptr %out, ptr @yes, i64 2, i1 false)
  %text = load ptr, ptr %arguments
  %letter = load i8, ptr %text
  ret i8 %letter
}
