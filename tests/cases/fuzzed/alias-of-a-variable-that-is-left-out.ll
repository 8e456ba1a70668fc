; A variable that is only for LLVM is not in the module, so its alias gets no copy of it.
; CHECK-NOT OpVariable
target triple = "spirv64-unknown-unknown"

@llvm.note = constant i32 1
@note = constant i32 2, section "llvm.metadata"
@first = alias i32, ptr @llvm.note ; WARNING unexported-alias: cannot import
@second = alias i32, ptr @note ; WARNING unexported-alias: cannot import

define spir_kernel void @test() {
  ret void
}
