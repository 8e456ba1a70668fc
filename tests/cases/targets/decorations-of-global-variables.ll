; A record says which ids may have its decorations.
define spir_kernel void @count() {
  %old = alloca i32, !spirv.Decorations !{!0} ; ERROR unsupported: OldHostAccessINTEL cannot apply
  %new = alloca i32, !spirv.Decorations !{!1} ; ERROR unsupported: HostAccessINTEL cannot apply
  store volatile i32 0, ptr %old
  store volatile i32 0, ptr %new
  ret void
}

!0 = !{i32 6147, i32 2, !"old"}
!1 = !{i32 6188, i32 2, !"new"}
