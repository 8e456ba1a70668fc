; From SPIR-V 1.4 on, an entry point lists each variable that it reaches, also through calls and initializers.
; CHECK Version: 1.4
; CHECK OpEntryPoint Kernel %test "test" %table %target{{$}}
target triple = "spirv64v1.4-unknown-unknown"

@table = addrspace(1) global [1 x ptr addrspace(1)] [ptr addrspace(1) @target]
@target = addrspace(1) global i32 7
@unused = addrspace(1) global i32 8

define i32 @read() {
  %pointer = load ptr addrspace(1), ptr addrspace(1) @table
  %value = load i32, ptr addrspace(1) %pointer
  ret i32 %value
}

define spir_kernel void @test(ptr addrspace(1) %out) {
  %value = call i32 @read()
  store i32 %value, ptr addrspace(1) %out
  ret void
}
