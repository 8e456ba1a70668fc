; What only moves a float of 16 bits or its sign keeps a signalling NaN, and `canonicalize` makes one quiet.
; IN i16 0xff81 0x3f80 0x7c01 0x4000
; OUT i16 0x7f81 0x7f81 0x7f81 0xff81 0x7e01 0x4000
declare bfloat @__spirv_ocl_fabs(bfloat)
declare bfloat @__spirv_ocl_bitselect(bfloat, bfloat, bfloat)

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %nan.from = getelementptr i8, ptr addrspace(1) %in, i64 0
  %nan = load bfloat, ptr addrspace(1) %nan.from, align 2
  %one.from = getelementptr i8, ptr addrspace(1) %in, i64 2
  %one = load bfloat, ptr addrspace(1) %one.from, align 2
  %halves.from = getelementptr i8, ptr addrspace(1) %in, i64 4
  %halves = load <2 x half>, ptr addrspace(1) %halves.from, align 2
  %negated = fneg bfloat %nan
  store bfloat %negated, ptr addrspace(1) %out, align 2
  %size = call bfloat @__spirv_ocl_fabs(bfloat %nan)
  %size.to = getelementptr i8, ptr addrspace(1) %out, i64 2
  store bfloat %size, ptr addrspace(1) %size.to, align 2
  %signed = call bfloat @llvm.copysign.bf16(bfloat %nan, bfloat %one)
  %signed.to = getelementptr i8, ptr addrspace(1) %out, i64 4
  store bfloat %signed, ptr addrspace(1) %signed.to, align 2
  %mixed = call bfloat @__spirv_ocl_bitselect(bfloat %one, bfloat %nan, bfloat %nan)
  %mixed.to = getelementptr i8, ptr addrspace(1) %out, i64 6
  store bfloat %mixed, ptr addrspace(1) %mixed.to, align 2
  %quiet = call <2 x half> @llvm.canonicalize.v2f16(<2 x half> %halves)
  %quiet.to = getelementptr i8, ptr addrspace(1) %out, i64 8
  store <2 x half> %quiet, ptr addrspace(1) %quiet.to, align 4
  ret void
}
