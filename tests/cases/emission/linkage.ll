; An unused declaration is left out, with all that it would need. Other modules see only what is neither local nor inline.
; CHECK OpDecorate %outside LinkageAttributes "outside" Import
; CHECK OpDecorate %shown LinkageAttributes "shown" Export
; CHECK-COUNT 2: LinkageAttributes
; CHECK-NOT OpExtension
; CHECK-NOT Float64
declare double @unused(double, ...)
declare void @outside()

define void @shown() {
  call void @outside()
  ret void
}

define linkonce_odr void @inline() {
  ret void
}

define internal void @hidden() {
  ret void
}
