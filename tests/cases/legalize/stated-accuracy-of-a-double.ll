; Nothing is wider than a `double`, so the driver is told a bound that is below OpenCL's.
; CHECK OpExtension "SPV_INTEL_fp_max_error"
; CHECK-COUNT 1: FPMaxErrorDecorationINTEL
declare double @llvm.fpbuiltin.sin.f64(double)
declare double @llvm.fpbuiltin.sqrt.f64(double)

define double @sines(double %x) {
  %close = call double @llvm.fpbuiltin.sin.f64(double %x) "fpbuiltin-max-error"="1.0"
  %usual = call double @llvm.fpbuiltin.sin.f64(double %close) "fpbuiltin-max-error"="4.0"
  %root = call double @llvm.fpbuiltin.sqrt.f64(double %usual) "fpbuiltin-max-error"="0.5"
  ret double %root
}
