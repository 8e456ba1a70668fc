; No variable is larger than its pointers reach.
target triple = "spir-unknown-unknown"

@fits = addrspace(1) global [4294967295 x i8] zeroinitializer
@table = addrspace(1) global [4294967296 x i8] zeroinitializer ; ERROR limit: too large for 32-bit pointers

define void @scratch() {
  %all = alloca [1073741824 x i32] ; ERROR limit: too large for 32-bit pointers
  store i32 0, ptr %all
  ret void
}
