; IR for another machine gets one error, not one for each of its consequences.
; ERROR triple: x86_64-pc-linux-gnu
target triple = "x86_64-pc-linux-gnu"

define void @f(ptr addrspace(270) %pointer) {
  ret void
}
