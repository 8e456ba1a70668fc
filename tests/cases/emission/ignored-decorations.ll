; A decoration without an effect is dropped, and one of shaders that has a counterpart in kernels becomes that.
; CHECK ContractionOff
; CHECK LinkageAttributes "renamed" Export
; CHECK-NOT Binding
; CHECK-NOT Restrict
; CHECK-NOT NoContraction
@counter = addrspace(1) global i32 0, !spirv.Decorations !0 ; WARNING ignored-decoration: Binding

define spir_kernel void @k(float %x) !spirv.ParameterDecorations !{!1} { ; WARNING ignored-decoration: Restrict
  %square = fmul contract float %x, %x, !spirv.Decorations !2
  ret void
}

!0 = !{!{i32 33, i32 1}, !{i32 41, !"renamed", i32 0}}
!1 = !{!{i32 19}}
!2 = !{!{i32 42}}
