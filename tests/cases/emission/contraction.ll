; Only a kernel whose whole call tree allows it may have its multiplies and adds fused.
; CHECK OpExecutionMode %strict ContractionOff
; CHECK-COUNT 1: ContractionOff
; CHECK FPFastMathMode NotNaN|NSZ
define float @square(float %x) {
  %square = fmul float %x, %x
  ret float %square
}

define spir_kernel void @strict(ptr addrspace(1) %out, float %x) {
  %square = call float @square(float %x)
  store float %square, ptr addrspace(1) %out
  ret void
}

define spir_kernel void @relaxed(ptr addrspace(1) %out, float %x) {
  %square = fmul contract nnan nsz float %x, %x
  store float %square, ptr addrspace(1) %out
  ret void
}
