; An intrinsic needs no declaration, and has no address either way.
define i32 @read() {
  %word = load i32, ptr @llvm.readcyclecounter ; ERROR unsupported: has no address
  ret i32 %word
}
