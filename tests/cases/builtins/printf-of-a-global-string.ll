; A format outside the constant space is copied there, which needs no extension.
; CASTS 0
; CHECK-NOT OpExtension
; CHECK UniformConstant
; CHECK printf
@format = private addrspace(1) constant [4 x i8] c"%d\0A\00"

define spir_kernel void @test(i32 %n) {
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) addrspacecast (ptr addrspace(1) @format to ptr addrspace(4)), i32 %n)
  ret void
}

declare i32 @printf(ptr addrspace(4), ...)
