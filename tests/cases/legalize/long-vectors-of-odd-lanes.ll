; Long vectors whose lanes have 24, 12 and 128 bits are accessed in runs of lanes, and touch only their own bytes.
; IN i8 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64
; OUT i8 2 2 3 5 5 6 8 8 9 11 11 12 14 14 15 17 17 18 20 20 21 23 23 24 26 26 27 29 29 30 32 32 33 0*7
; OUT i8 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 0*4
; OUT i8 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16
; OUT i16 0x242
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %triples = load <11 x i24>, ptr addrspace(1) %in, align 1
  %bumped = add <11 x i24> %triples, splat (i24 1)
  store <11 x i24> %bumped, ptr addrspace(1) %out, align 1
  %dozens = load <24 x i12>, ptr addrspace(1) %in, align 1
  %dozens.to = getelementptr i8, ptr addrspace(1) %out, i64 40
  store <24 x i12> %dozens, ptr addrspace(1) %dozens.to, align 1
  %wide = load <3 x i128>, ptr addrspace(1) %in, align 8
  %reversed = shufflevector <3 x i128> %wide, <3 x i128> poison, <3 x i32> <i32 2, i32 1, i32 0>
  %wide.to = getelementptr i8, ptr addrspace(1) %out, i64 80
  store <3 x i128> %reversed, ptr addrspace(1) %wide.to, align 8
  %last = extractelement <24 x i12> %dozens, i32 23
  %short = zext i12 %last to i16
  %to.64 = getelementptr i16, ptr addrspace(1) %out, i64 64
  store i16 %short, ptr addrspace(1) %to.64
  ret void
}
