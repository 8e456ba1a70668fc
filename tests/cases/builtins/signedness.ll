; LLVM's integers have no sign, so the mangled name picks the instruction.
; IN i32 -2 3
; OUT i32 -2 3 2 -2 -1 2
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load i32, ptr addrspace(1) %in, align 4
  %b.at = getelementptr i8, ptr addrspace(1) %in, i64 4
  %b = load i32, ptr addrspace(1) %b.at, align 4
  %smin = call spir_func i32 @_Z3minii(i32 %a, i32 %b)
  store i32 %smin, ptr addrspace(1) %out, align 4
  %umin = call spir_func i32 @_Z3minjj(i32 %a, i32 %b)
  %umin.at = getelementptr i8, ptr addrspace(1) %out, i64 4
  store i32 %umin, ptr addrspace(1) %umin.at, align 4
  %sabs = call spir_func i32 @_Z3absi(i32 %a)
  %sabs.at = getelementptr i8, ptr addrspace(1) %out, i64 8
  store i32 %sabs, ptr addrspace(1) %sabs.at, align 4
  %uabs = call spir_func i32 @_Z3absj(i32 %a)
  %uabs.at = getelementptr i8, ptr addrspace(1) %out, i64 12
  store i32 %uabs, ptr addrspace(1) %uabs.at, align 4
  %shigh = call spir_func i32 @_Z6mul_hiii(i32 %a, i32 %b)
  %shigh.at = getelementptr i8, ptr addrspace(1) %out, i64 16
  store i32 %shigh, ptr addrspace(1) %shigh.at, align 4
  %uhigh = call spir_func i32 @_Z6mul_hijj(i32 %a, i32 %b)
  %uhigh.at = getelementptr i8, ptr addrspace(1) %out, i64 20
  store i32 %uhigh, ptr addrspace(1) %uhigh.at, align 4
  ret void
}

declare spir_func i32 @_Z3minii(i32, i32)
declare spir_func i32 @_Z3minjj(i32, i32)
declare spir_func i32 @_Z3absi(i32)
declare spir_func i32 @_Z3absj(i32)
declare spir_func i32 @_Z6mul_hiii(i32, i32)
declare spir_func i32 @_Z6mul_hijj(i32, i32)
