; A constant in address space 0 holds the address of another, as the panic locations of Rust and the error names of Zig do.
; CHECK-NOT GenericPointer
; IN i32 1
; OUT i32 98
target triple = "spirv64-unknown-unknown"

@name = private unnamed_addr constant [3 x i8] c"abc"
@place = private unnamed_addr constant { ptr, i64 } { ptr @name, i64 3 }

define internal spir_func i8 @letter(ptr %place, i32 %i) {
  %text = load ptr, ptr %place, align 8
  %at = getelementptr i8, ptr %text, i32 %i
  %c = load i8, ptr %at, align 1
  ret i8 %c
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %i = load i32, ptr addrspace(1) %in, align 4
  %c = call spir_func i8 @letter(ptr @place, i32 %i)
  %wide = zext i8 %c to i32
  store i32 %wide, ptr addrspace(1) %out, align 4
  ret void
}
