; Classes, parts and conversions of floats are right for zeros, infinities, NaN and subnormals.
; IN f32 -0.0 -inf nan 0x1p-140 -2.5 300.75 0.0 1e10
; OUT i32 1 0 1 1
; OUT f32 -0.0 -inf 0.0 0.0 -0.0 -0.0 nan 0x1p-140 -10.0 153984.0 0.0 0x1.2a05f2p+67
; OUT i8 254 127 0 127
; OUT i32 -3
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %special = load <4 x float>, ptr addrspace(1) %in, align 8
  %plain.from = getelementptr i8, ptr addrspace(1) %in, i64 16
  %plain = load <4 x float>, ptr addrspace(1) %plain.from, align 8
  %x.from = getelementptr i8, ptr addrspace(1) %in, i64 16
  %x = load float, ptr addrspace(1) %x.from, align 8
  %is = call <4 x i1> @llvm.is.fpclass.v4f32(<4 x float> %special, i32 162)
  %is.wide = zext <4 x i1> %is to <4 x i32>
  store <4 x i32> %is.wide, ptr addrspace(1) %out, align 4
  %least = call <4 x float> @llvm.minimumnum.v4f32(<4 x float> zeroinitializer, <4 x float> %special)
  %least.to = getelementptr i8, ptr addrspace(1) %out, i64 16
  store <4 x float> %least, ptr addrspace(1) %least.to, align 4
  %parts = call { <4 x float>, <4 x float> } @llvm.modf.v4f32(<4 x float> %special)
  %fractions = extractvalue { <4 x float>, <4 x float> } %parts, 0
  %fractions.to = getelementptr i8, ptr addrspace(1) %out, i64 32
  store <4 x float> %fractions, ptr addrspace(1) %fractions.to, align 4
  %split = call { <4 x float>, <4 x i32> } @llvm.frexp.v4f32.v4i32(<4 x float> %plain)
  %exponents = extractvalue { <4 x float>, <4 x i32> } %split, 1
  %scaled = call <4 x float> @llvm.ldexp.v4f32.v4i32(<4 x float> %plain, <4 x i32> %exponents)
  %scaled.to = getelementptr i8, ptr addrspace(1) %out, i64 48
  store <4 x float> %scaled, ptr addrspace(1) %scaled.to, align 4
  %bytes = call <4 x i8> @llvm.fptosi.sat.v4i8.v4f32(<4 x float> %plain)
  %bytes.to = getelementptr i8, ptr addrspace(1) %out, i64 64
  store <4 x i8> %bytes, ptr addrspace(1) %bytes.to, align 1
  %rounded = call i32 @llvm.lround.i32.f32(float %x)
  %rounded.to = getelementptr i8, ptr addrspace(1) %out, i64 68
  store i32 %rounded, ptr addrspace(1) %rounded.to, align 4
  ret void
}
