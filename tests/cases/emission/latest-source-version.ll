; A linked module has a version for each of its parts, and needs the builtins of the latest.
; CHECK OpSource OpenCL_C 200000
define spir_kernel void @idle() {
  ret void
}

!opencl.ocl.version = !{!0, !1}
!0 = !{i32 1, i32 2}
!1 = !{i32 2, i32 0}
