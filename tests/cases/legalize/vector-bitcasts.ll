; Bits keep their order between legal vectors, odd vectors and wide integers.
; IN i32 0x04030201 0x88776655 0x3f800000 -2
; OUT i32 0x700003f8 0x36655887 0x201040 0x10553377 0xffc02060 0xfe3fffff 0x8800000
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %three = load <3 x i32>, ptr addrspace(1) %in, align 8
  %four = load <4 x i32>, ptr addrspace(1) %in, align 8
  %six = bitcast <3 x i32> %three to <6 x i16>
  %turned = call <6 x i16> @llvm.vector.reverse.v6i16(<6 x i16> %six)
  %integer = bitcast <6 x i16> %turned to i96
  %shifted = lshr i96 %integer, 4
  %back = bitcast i96 %shifted to <3 x i32>
  store <3 x i32> %back, ptr addrspace(1) %out, align 4
  %wide = bitcast <4 x i32> %four to i128
  %rotated = call i128 @llvm.fshl.i128(i128 %wide, i128 %wide, i128 201)
  %bits = bitcast i128 %rotated to <128 x i1>
  %mirrored = call <128 x i1> @llvm.vector.reverse.v128i1(<128 x i1> %bits)
  %words = bitcast <128 x i1> %mirrored to <4 x i32>
  %words.to = getelementptr i8, ptr addrspace(1) %out, i64 12
  store <4 x i32> %words, ptr addrspace(1) %words.to, align 4
  ret void
}
