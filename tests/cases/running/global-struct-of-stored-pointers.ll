; As global-struct-of-pointers.ll, but the kernel stores the two addresses, so that PoCL runs it.
; IN i32 1 0x80000000
; OUT i32 -7 0x80000000 -2 5
target triple = "spirv64-unknown-unknown"

%table = type { ptr addrspace(1), i32, ptr addrspace(1) }
@word = internal addrspace(1) global i32 -7, align 4
@halves = internal addrspace(1) global [2 x i16] [i16 1, i16 -2], align 2
@table = internal addrspace(1) global %table { ptr addrspace(1) null, i32 5, ptr addrspace(1) null }, align 8

define internal spir_func void @fill(ptr addrspace(1) %table) noinline {
  store ptr addrspace(1) @word, ptr addrspace(1) %table, align 8
  %second = getelementptr i8, ptr addrspace(1) %table, i64 16
  store ptr addrspace(1) @halves, ptr addrspace(1) %second, align 8
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  call spir_func void @fill(ptr addrspace(1) @table)
  %index = load i32, ptr addrspace(1) %in, align 4
  %fresh.from = getelementptr i32, ptr addrspace(1) %in, i64 1
  %fresh = load i32, ptr addrspace(1) %fresh.from, align 4
  %first = load ptr addrspace(1), ptr addrspace(1) @table, align 8
  %before = load i32, ptr addrspace(1) %first, align 4
  store i32 %fresh, ptr addrspace(1) %first, align 4
  %after = load i32, ptr addrspace(1) @word, align 4
  %second.at = getelementptr %table, ptr addrspace(1) @table, i64 0, i32 2
  %second = load ptr addrspace(1), ptr addrspace(1) %second.at, align 8
  %half.at = getelementptr i16, ptr addrspace(1) %second, i32 %index
  %half = load i16, ptr addrspace(1) %half.at, align 2
  %wide = sext i16 %half to i32
  %tag.at = getelementptr %table, ptr addrspace(1) @table, i64 0, i32 1
  %tag = load i32, ptr addrspace(1) %tag.at, align 4
  store i32 %before, ptr addrspace(1) %out, align 4
  %after.to = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %after, ptr addrspace(1) %after.to, align 4
  %wide.to = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %wide, ptr addrspace(1) %wide.to, align 4
  %tag.to = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %tag, ptr addrspace(1) %tag.to, align 4
  ret void
}
