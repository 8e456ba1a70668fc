; FLAGS --spirv-version 1.3
; FLAGS --ext +all
; FLAGS --target-env opencl3.0
; CHECK Version: 1.0
; CHECK-NOT NoSignedWrap
define i32 @next(i32 %x) {
  %next = add nsw i32 %x, 1
  ret i32 %next
}
