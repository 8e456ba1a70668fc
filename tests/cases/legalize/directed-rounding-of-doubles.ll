; Constrained arithmetic on `double` rounds up, which takes more than 64 bits on the way.
; IN i64 0x4000000000000000 0x3c90000000000001 0x3ff0000000000000
; IN i64 0xbff0000000000001 0x4008000000000001 0x4008000000000002
; IN i64 0x3 0x3fd5555555555555 0xff
; OUT i64 0x4000000000000001 0x4000000000000000 0x3ca0000000000001 0x435fffffffffffff 0x3ff0000000000001 0x3ff6a09e667f3bcd 0x4000000000000000
; OUT i64 0x4000000000000001 0xc010000000000000 0xc008000000000002 0xbfd5555555555555 0xbcb0000000000002 0x3ff0000000000001 0xc010000000000001
; OUT i64 0x3fd5555555555556 0xbfd5555555555554 0x1 0xa 0x100 0x1e6bb67ae8584cab 0x2
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  br label %row
row:
  %i = phi i64 [ 0, %entry ], [ %next, %row ]
  %x.at = getelementptr [3 x double], ptr addrspace(1) %in, i64 %i, i64 0
  %x = load double, ptr addrspace(1) %x.at
  %y.at = getelementptr [3 x double], ptr addrspace(1) %in, i64 %i, i64 1
  %y = load double, ptr addrspace(1) %y.at
  %z.at = getelementptr [3 x double], ptr addrspace(1) %in, i64 %i, i64 2
  %z = load double, ptr addrspace(1) %z.at
  %size = call double @llvm.fabs.f64(double %x)
  %power = load i8, ptr addrspace(1) %z.at
  %fadd.upward = call double @llvm.experimental.constrained.fadd.f64(double %x, double %y, metadata !"round.upward", metadata !"fpexcept.ignore")
  %fadd.upward.at = getelementptr [7 x double], ptr addrspace(1) %out, i64 %i, i64 0
  store double %fadd.upward, ptr addrspace(1) %fadd.upward.at
  %fsub.upward = call double @llvm.experimental.constrained.fsub.f64(double %x, double %y, metadata !"round.upward", metadata !"fpexcept.ignore")
  %fsub.upward.at = getelementptr [7 x double], ptr addrspace(1) %out, i64 %i, i64 1
  store double %fsub.upward, ptr addrspace(1) %fsub.upward.at
  %fmul.upward = call double @llvm.experimental.constrained.fmul.f64(double %x, double %y, metadata !"round.upward", metadata !"fpexcept.ignore")
  %fmul.upward.at = getelementptr [7 x double], ptr addrspace(1) %out, i64 %i, i64 2
  store double %fmul.upward, ptr addrspace(1) %fmul.upward.at
  %fdiv.upward = call double @llvm.experimental.constrained.fdiv.f64(double %x, double %y, metadata !"round.upward", metadata !"fpexcept.ignore")
  %fdiv.upward.at = getelementptr [7 x double], ptr addrspace(1) %out, i64 %i, i64 3
  store double %fdiv.upward, ptr addrspace(1) %fdiv.upward.at
  %fma.upward = call double @llvm.experimental.constrained.fma.f64(double %x, double %y, double %z, metadata !"round.upward", metadata !"fpexcept.ignore")
  %fma.upward.at = getelementptr [7 x double], ptr addrspace(1) %out, i64 %i, i64 4
  store double %fma.upward, ptr addrspace(1) %fma.upward.at
  %sqrt.upward = call double @llvm.experimental.constrained.sqrt.f64(double %size, metadata !"round.upward", metadata !"fpexcept.ignore")
  %sqrt.upward.at = getelementptr [7 x double], ptr addrspace(1) %out, i64 %i, i64 5
  store double %sqrt.upward, ptr addrspace(1) %sqrt.upward.at
  %ldexp.upward = call double @llvm.experimental.constrained.ldexp.f64.i8(double %x, i8 %power, metadata !"round.upward", metadata !"fpexcept.ignore")
  %ldexp.upward.at = getelementptr [7 x double], ptr addrspace(1) %out, i64 %i, i64 6
  store double %ldexp.upward, ptr addrspace(1) %ldexp.upward.at
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, 3
  br i1 %more, label %row, label %end
end:
  ret void
}
