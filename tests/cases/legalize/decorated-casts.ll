; Rounding and saturation in metadata hold for casts of types that SPIR-V lacks.
; IN f32 1e9 -2.5
; IN i32 0x01000001 300
; OUT i32 0x7fffff -3 255 255 255 255 255 1
; OUT f32 0x1.000002p24 0x1.000002p88
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %large.from = getelementptr i8, ptr addrspace(1) %in, i64 0
  %large = load float, ptr addrspace(1) %large.from, align 2
  %tie.from = getelementptr i8, ptr addrspace(1) %in, i64 4
  %tie = load float, ptr addrspace(1) %tie.from, align 2
  %odd.from = getelementptr i8, ptr addrspace(1) %in, i64 8
  %odd = load i32, ptr addrspace(1) %odd.from, align 2
  %number.from = getelementptr i8, ptr addrspace(1) %in, i64 12
  %number = load i32, ptr addrspace(1) %number.from, align 2
  %clamped = fptosi float %large to i24, !spirv.Decorations !{!{i32 28}}
  %clamped.wide = sext i24 %clamped to i32
  store i32 %clamped.wide, ptr addrspace(1) %out, align 4
  %floor = fptosi float %tie to i128, !spirv.Decorations !{!{i32 39, i32 3}}
  %floor.narrow = trunc i128 %floor to i32
  %floor.narrow.to = getelementptr i8, ptr addrspace(1) %out, i64 4
  store i32 %floor.narrow, ptr addrspace(1) %floor.narrow.to, align 4
  %one = insertelement <5 x i32> poison, i32 %number, i32 0
  %five = shufflevector <5 x i32> %one, <5 x i32> poison, <5 x i32> zeroinitializer
  %bytes = trunc <5 x i32> %five to <5 x i8>, !spirv.Decorations !{!{i32 28}}
  %words = zext <5 x i8> %bytes to <5 x i32>
  %words.to = getelementptr i8, ptr addrspace(1) %out, i64 8
  store <5 x i32> %words, ptr addrspace(1) %words.to, align 4
  %bit = trunc i32 %number to i1, !spirv.Decorations !{!{i32 28}}
  %bit.wide = zext i1 %bit to i32
  %bit.wide.to = getelementptr i8, ptr addrspace(1) %out, i64 28
  store i32 %bit.wide, ptr addrspace(1) %bit.wide.to, align 4
  %short = trunc i32 %odd to i26
  %up = uitofp i26 %short to float, !spirv.Decorations !{!{i32 39, i32 2}}
  %up.to = getelementptr i8, ptr addrspace(1) %out, i64 32
  store float %up, ptr addrspace(1) %up.to, align 4
  %wide = zext i32 %odd to i128
  %high = shl i128 %wide, 64
  %high.up = sitofp i128 %high to float, !spirv.Decorations !{!{i32 39, i32 2}}
  %high.up.to = getelementptr i8, ptr addrspace(1) %out, i64 36
  store float %high.up, ptr addrspace(1) %high.up.to, align 4
  ret void
}
