; A rounding mode that cannot be kept is an error.
define void @refused(float %x, <5 x float> %v) {
  call float @llvm.experimental.constrained.sin.f32(float %x, metadata !"round.upward", metadata !"fpexcept.ignore") ; ERROR unsupported: with this rounding mode
  call float @llvm.experimental.constrained.sin.f32(float %x, metadata !"round.dynamic", metadata !"fpexcept.strict")
  call float @llvm.fptrunc.round.f32.f64(double 1.0, metadata !"round.sideways") ; ERROR intrinsic-signature: rounding mode is unknown
  ret void
}
