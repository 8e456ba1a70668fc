; A device writes no profile, so the counters of an instrumented build are dropped.
; CHECK-NOT OpFunctionCall
@name = private constant [1 x i8] c"k"

define spir_kernel void @k(i64 %step) {
  call void @llvm.instrprof.increment(ptr @name, i64 0, i32 2, i32 0)
  call void @llvm.instrprof.increment.step(ptr @name, i64 0, i32 2, i32 1, i64 %step)
  call void @llvm.instrprof.value.profile(ptr @name, i64 0, i64 %step, i32 0, i32 0)
  ret void
}

declare void @llvm.instrprof.increment(ptr, i64, i32, i32)
declare void @llvm.instrprof.increment.step(ptr, i64, i32, i32, i64)
declare void @llvm.instrprof.value.profile(ptr, i64, i64, i32, i32)
