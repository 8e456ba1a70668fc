; Each address of such a function, imported or not, is that of its one thunk. A direct call needs none.
; FLAGS --ext +SPV_INTEL_function_pointers
; CHECK-COUNT 2: OpConstantFunctionPointerINTEL
; CHECK-NOT OpConstantFunctionPointerINTEL {{.*}} %outside
; CHECK-NOT OpConstantFunctionPointerINTEL {{.*}} %inside
; CHECK-COUNT 6: OpFunctionEnd
; CHECK OpExecutionMode %test ContractionOff
@table = addrspace(1) global [2 x ptr] [ptr @inside, ptr @outside]

declare signext i8 @outside(ptr byval(i64))

define signext i8 @inside(ptr byval(i64) %p) {
  ret i8 -1
}

define void @called(i8 zeroext %x) {
  ret void
}

define spir_kernel void @test(i1 %which) {
  %slot = alloca i64
  %hook = load ptr, ptr addrspace(1) @table
  %function = select i1 %which, ptr @inside, ptr %hook
  %byte = call signext i8 %function(ptr byval(i64) %slot)
  call void @called(i8 zeroext %byte)
  ret void
}
