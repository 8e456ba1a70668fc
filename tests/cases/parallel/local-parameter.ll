; Two local parameters and a local variable are apart from each other, and each group has its own.
; GLOBAL-SIZE 8
; LOCAL-SIZE 4
; ARG local 16
; ARG local 4
; IN i32 1 2 3 4 5 6 7 8
; OUT i32 0x440404 0x330303 0x220202 0x110101 0x880808 0x770707 0x660606 0x550505
@shorts = internal addrspace(3) global [4 x i16] undef

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out, ptr addrspace(3) %words, ptr addrspace(3) %bytes) {
  %global = call spir_func i64 @_Z13get_global_idj(i32 0)
  %local = call spir_func i64 @_Z12get_local_idj(i32 0)
  %source = getelementptr i32, ptr addrspace(1) %in, i64 %global
  %value = load i32, ptr addrspace(1) %source
  %word = mul i32 %value, u0x110000
  %scaled = shl i32 %value, 8
  %short = trunc i32 %scaled to i16
  %byte = trunc i32 %value to i8
  %my.word = getelementptr i32, ptr addrspace(3) %words, i64 %local
  %my.short = getelementptr i16, ptr addrspace(3) @shorts, i64 %local
  %my.byte = getelementptr i8, ptr addrspace(3) %bytes, i64 %local
  store i32 %word, ptr addrspace(3) %my.word
  store i16 %short, ptr addrspace(3) %my.short
  store i8 %byte, ptr addrspace(3) %my.byte
  call spir_func void @_Z7barrierj(i32 1)
  %other = sub i64 3, %local
  %its.word = getelementptr i32, ptr addrspace(3) %words, i64 %other
  %its.short = getelementptr i16, ptr addrspace(3) @shorts, i64 %other
  %its.byte = getelementptr i8, ptr addrspace(3) %bytes, i64 %other
  %high = load i32, ptr addrspace(3) %its.word
  %middle = load i16, ptr addrspace(3) %its.short
  %low = load i8, ptr addrspace(3) %its.byte
  %middle.wide = zext i16 %middle to i32
  %low.wide = zext i8 %low to i32
  %upper = or i32 %high, %middle.wide
  %all = or i32 %upper, %low.wide
  %target = getelementptr i32, ptr addrspace(1) %out, i64 %global
  store i32 %all, ptr addrspace(1) %target
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func void @_Z7barrierj(i32) convergent
