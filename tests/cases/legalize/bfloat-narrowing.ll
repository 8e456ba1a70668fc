; Floats are narrowed to bfloat, with a tie that goes to even, and stored.
; CHECK-NOT OpExtension
; IN f32 1.00390625 -3.0e38 1.01171875
; OUT i16 0x3f80 0xff62 0x3f82
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load float, ptr addrspace(1) %in, align 4
  %b.from = getelementptr float, ptr addrspace(1) %in, i64 1
  %b = load float, ptr addrspace(1) %b.from, align 4
  %c.from = getelementptr float, ptr addrspace(1) %in, i64 2
  %c = load float, ptr addrspace(1) %c.from, align 4
  %x = fptrunc float %a to bfloat
  %y = fptrunc float %b to bfloat
  %z = fptrunc float %c to bfloat
  store bfloat %x, ptr addrspace(1) %out, align 2
  %out.bfloat.1 = getelementptr bfloat, ptr addrspace(1) %out, i64 1
  store bfloat %y, ptr addrspace(1) %out.bfloat.1, align 2
  %out.bfloat.2 = getelementptr bfloat, ptr addrspace(1) %out, i64 2
  store bfloat %z, ptr addrspace(1) %out.bfloat.2, align 2
  ret void
}
