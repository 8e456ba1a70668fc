; The name is LLVM's, also in a function whose other constants are resolved.
@counter = global i32 0
@llvm.counter = alias i32, ptr @counter

define i32 @read() {
  %first = load i32, ptr inttoptr (i64 4 to ptr)
  %second = load i32, ptr @llvm.counter ; ERROR unsupported: has no address
  ret i32 %second
}
