; An extension that the user names is used even where pointee could do without.
; FLAGS --ext -all,+SPV_KHR_no_integer_wrap_decoration --ext +SPV_KHR_linkonce_odr
; CHECK Version: 1.0
; CHECK-COUNT 2: OpExtension
; CHECK LinkOnceODR
; CHECK NoSignedWrap
define linkonce_odr i32 @next(i32 %x) {
  %next = add nsw i32 %x, 1
  ret i32 %next
}
