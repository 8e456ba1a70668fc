; Such a value cannot go through memory, and has no null.
%hidden = type opaque

define spir_kernel void @take({ i8, %hidden } %whole) {
  %frozen = freeze { i8, %hidden } %whole
  ret void
}

define [2 x %hidden] @nothing() {
  ret [2 x %hidden] zeroinitializer ; ERROR unsupported: no null value
}
