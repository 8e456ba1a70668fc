; The second control of a pointer goes into a decoration group, and is checked as the first is.
target triple = "spirv64-unknown-unknown"

define spir_kernel void @surplus(ptr addrspace(1) %from) {
  %at = getelementptr i32, ptr addrspace(1) %from, i64 2, !spirv.Decorations !{!0, !1} ; ERROR unsupported: too many operands
  %value = load i32, ptr addrspace(1) %at
  store i32 %value, ptr addrspace(1) %from
  ret void
}

define spir_kernel void @missing(ptr addrspace(1) %from) {
  %at = getelementptr i32, ptr addrspace(1) %from, i64 2, !spirv.Decorations !{!0, !2} ; ERROR unsupported: lacks an operand
  %value = load i32, ptr addrspace(1) %at
  store i32 %value, ptr addrspace(1) %from
  ret void
}

define spir_kernel void @unknown(ptr addrspace(1) %from) {
  %at = getelementptr i32, ptr addrspace(1) %from, i64 2, !spirv.Decorations !{!0, !3} ; ERROR unsupported: does not define
  %value = load i32, ptr addrspace(1) %at
  store i32 %value, ptr addrspace(1) %from
  ret void
}

!0 = !{i32 6442, i32 0, i32 0}
!1 = !{i32 6442, i32 1, i32 2, i32 2}
!2 = !{i32 6442, i32 1}
!3 = !{i32 6442, i32 1, i32 99}
