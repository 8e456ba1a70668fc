; Only the argument of a `%s` is copied to the constant space, wherever it stands in the format.
; CHECK-COUNT 2: OpVariable {{.*}} UniformConstant
; CHECK printf {{%\S+ %address %uint_4 %\S+ %address$}}
@format = private addrspace(2) constant [21 x i8] c"%%s %-8p %*s 1%% %p\0A\00"
@address = addrspace(1) constant [2 x i8] c"a\00"
@text = addrspace(1) constant [2 x i8] c"t\00"

declare i32 @printf(ptr addrspace(2), ...)

define spir_kernel void @test() {
  call i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @format, ptr addrspace(1) @address, i32 4, ptr addrspace(1) @text, ptr addrspace(1) @address)
  ret void
}
