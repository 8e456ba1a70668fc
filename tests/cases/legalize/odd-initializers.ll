; Initializers of odd types and folded expressions have the bytes that LLVM gives them.
; IN i32 3
; OUT i32 1 -3
; OUT i64 -5 -2
; OUT i32 4 89
; OUT i64 45
; OUT i32 9 7
target triple = "spirv64-unknown-unknown"

%odd = type { i1, i24, i128, <5 x i32>, [0 x i64], <8 x i1> }
@odd = internal addrspace(1) global %odd { i1 true, i24 -3, i128 -18446744073709551621,
  <5 x i32> <i32 1, i32 2, i32 3, i32 4, i32 5>, [0 x i64] zeroinitializer,
  <8 x i1> <i1 true, i1 false, i1 false, i1 true, i1 true, i1 false, i1 true, i1 false> }
@size = internal addrspace(1) global i64 add (i64 ptrtoint (ptr getelementptr ({ i8, i24 }, ptr null, i32 5, i32 1) to i64), i64 1)
@cast = internal addrspace(1) global <2 x i32> bitcast (i64 u0x0000000700000009 to <2 x i32>)

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %index = load i32, ptr addrspace(1) %in, align 8
  %flag.at = getelementptr %odd, ptr addrspace(1) @odd, i64 0, i32 0
  %flag = load i8, ptr addrspace(1) %flag.at
  %flag.wide = zext i8 %flag to i32
  store i32 %flag.wide, ptr addrspace(1) %out, align 4
  %whole = load %odd, ptr addrspace(1) @odd
  %narrow = extractvalue %odd %whole, 1
  %narrow.wide = sext i24 %narrow to i32
  %narrow.wide.to = getelementptr i8, ptr addrspace(1) %out, i64 4
  store i32 %narrow.wide, ptr addrspace(1) %narrow.wide.to, align 4
  %wide = extractvalue %odd %whole, 2
  %wide.to = getelementptr i8, ptr addrspace(1) %out, i64 8
  store i128 %wide, ptr addrspace(1) %wide.to, align 8
  %lanes = extractvalue %odd %whole, 3
  %lane = extractelement <5 x i32> %lanes, i32 %index
  %lane.to = getelementptr i8, ptr addrspace(1) %out, i64 24
  store i32 %lane, ptr addrspace(1) %lane.to, align 4
  %bits = extractvalue %odd %whole, 5
  %byte = bitcast <8 x i1> %bits to i8
  %byte.wide = zext i8 %byte to i32
  %byte.wide.to = getelementptr i8, ptr addrspace(1) %out, i64 28
  store i32 %byte.wide, ptr addrspace(1) %byte.wide.to, align 4
  %size = load i64, ptr addrspace(1) @size
  %size.to = getelementptr i8, ptr addrspace(1) %out, i64 32
  store i64 %size, ptr addrspace(1) %size.to, align 8
  %cast = load <2 x i32>, ptr addrspace(1) @cast
  %cast.to = getelementptr i8, ptr addrspace(1) %out, i64 40
  store <2 x i32> %cast, ptr addrspace(1) %cast.to, align 4
  ret void
}
