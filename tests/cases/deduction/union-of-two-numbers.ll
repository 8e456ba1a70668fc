; A variable that is used as an integer and as a float of one size needs no cast, and keeps the bits of a signalling NaN
; and of a denormal number.
; CASTS 0
; IN i32 0x7f800001 1 0x3fc00000 0
; OUT i32 0x7f800001 1 0x40400000 0
; OUT i64 0x3ff8000000000000
target triple = "spirv64-unknown-unknown"

%union.word = type { float }
%union.long = type { i64 }

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %word = alloca %union.word, align 4
  %long = alloca %union.long, align 8
  %nan.from = getelementptr i32, ptr addrspace(1) %in, i64 0
  %nan = load i32, ptr addrspace(1) %nan.from, align 4
  store i32 %nan, ptr %word, align 4
  %nan.back = load i32, ptr %word, align 4
  %nan.to = getelementptr i32, ptr addrspace(1) %out, i64 0
  store i32 %nan.back, ptr addrspace(1) %nan.to, align 4
  %tiny.from = getelementptr i32, ptr addrspace(1) %in, i64 1
  %tiny = load i32, ptr addrspace(1) %tiny.from, align 4
  store i32 %tiny, ptr %word, align 4
  %tiny.back = load i32, ptr %word, align 4
  %tiny.to = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %tiny.back, ptr addrspace(1) %tiny.to, align 4
  %plain.from = getelementptr i32, ptr addrspace(1) %in, i64 2
  %plain = load i32, ptr addrspace(1) %plain.from, align 4
  store i32 %plain, ptr %word, align 4
  %float = load float, ptr %word, align 4
  %twice = fadd float %float, %float
  store float %twice, ptr %word, align 4
  %plain.back = load i32, ptr %word, align 4
  %plain.to = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %plain.back, ptr addrspace(1) %plain.to, align 4
  %double = fpext float %float to double
  store double %double, ptr %long, align 8
  %bits = load i64, ptr %long, align 8
  %halves = bitcast i64 %bits to <2 x i32>
  %bits.to = getelementptr i32, ptr addrspace(1) %out, i64 4
  store <2 x i32> %halves, ptr addrspace(1) %bits.to, align 8
  ret void
}
