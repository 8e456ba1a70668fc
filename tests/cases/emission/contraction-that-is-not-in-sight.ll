; Contraction is off for a body that may be replaced, a function with that mode, a split `NoContraction`, and `bfloat`.
; FLAGS --ext +SPV_KHR_bfloat16
; CHECK-COUNT 4: ContractionOff
define weak void @replaceable() {
  ret void
}

define void @strict() {
  ret void
}

define spir_kernel void @calls_weak() {
  call void @replaceable()
  ret void
}

define spir_kernel void @calls_strict() {
  call void @strict()
  ret void
}

define spir_kernel void @split(ptr addrspace(1) %p) {
  %v = load <5 x float>, ptr addrspace(1) %p
  %squares = fmul contract <5 x float> %v, %v, !spirv.Decorations !{!{i32 42}}
  store <5 x float> %squares, ptr addrspace(1) %p
  ret void
}

define spir_kernel void @narrow(ptr addrspace(1) %p) {
  %x = load bfloat, ptr addrspace(1) %p
  %square = fmul bfloat %x, %x
  store bfloat %square, ptr addrspace(1) %p
  ret void
}

!spirv.ExecutionMode = !{!0}
!0 = !{ptr @strict, i32 31}
