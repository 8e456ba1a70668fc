; Wrap flags are kept when the version asked for has them.
; FLAGS --spirv-version 1.4
; FLAGS --spirv-version 1.6
; CHECK Version: 1.4
; CHECK OpDecorate %{{next.*}} NoSignedWrap
; CHECK-NOT OpExtension
define i32 @next(i32 %x) {
  %next = add nsw i32 %x, 1
  ret i32 %next
}
