; Under a layout that aligns `i64` to four bytes and `i128` to sixteen, members lie where LLVM puts them.
; IN i32 1 2 3 4 5 6 7 8 9 10 11 12
; OUT i32 2 3 5 6 5 6 7 8 -4 -1
target datalayout = "e-i64:32-i128:128"
target triple = "spirv64-unknown-unknown"

%loose = type { i32, i64 }
%strict = type { i8, i128 }
@table = internal addrspace(1) global [2 x %loose] [%loose { i32 1, i64 2 }, %loose { i32 3, i64 -4 }]

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %whole = load %loose, ptr addrspace(1) %in, align 8
  %member = extractvalue %loose %whole, 1
  store i64 %member, ptr addrspace(1) %out, align 8
  %second.at = getelementptr %loose, ptr addrspace(1) %in, i64 1, i32 1
  %second = load i64, ptr addrspace(1) %second.at
  %second.to = getelementptr i8, ptr addrspace(1) %out, i64 8
  store i64 %second, ptr addrspace(1) %second.to, align 8
  %wide.at = getelementptr %strict, ptr addrspace(1) %in, i64 0, i32 1
  %wide = load i128, ptr addrspace(1) %wide.at
  %wide.to = getelementptr i8, ptr addrspace(1) %out, i64 16
  store i128 %wide, ptr addrspace(1) %wide.to, align 8
  %initial.at = getelementptr i8, ptr addrspace(1) @table, i64 16
  %initial = load i64, ptr addrspace(1) %initial.at, align 4
  %initial.to = getelementptr i8, ptr addrspace(1) %out, i64 32
  store i64 %initial, ptr addrspace(1) %initial.to, align 8
  ret void
}
