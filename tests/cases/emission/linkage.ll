; An unused declaration is left out, with all that it would need. Other modules see only what is not local.
; CHECK OpDecorate %outside LinkageAttributes "outside" Import
; CHECK OpDecorate %inline LinkageAttributes "inline" Export
; CHECK-COUNT 2: LinkageAttributes
; CHECK-NOT OpExtension
; CHECK-NOT Float64
declare double @unused(double, ...)
declare void @outside()

define linkonce_odr void @inline() {
  call void @outside()
  ret void
}

define internal void @hidden() {
  ret void
}
