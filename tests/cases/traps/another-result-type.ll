; The report of a trap has no place in a result of another type.
declare void @llvm.trap()

define i64 @stop() {
  call void @llvm.trap()
  unreachable
}

define i32 @caller() {
  %x = call i32 @stop() ; ERROR unsupported: may trap
  ret i32 %x
}
