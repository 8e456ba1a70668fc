; A function that the module defines is called, whatever its name.
; IN i32 5
; OUT i32 6
define spir_func i32 @_Z3absi(i32 %x) {
  %next = add i32 %x, 1
  ret i32 %next
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %x = load i32, ptr addrspace(1) %in
  %y = call spir_func i32 @_Z3absi(i32 %x)
  store i32 %y, ptr addrspace(1) %out
  ret void
}
