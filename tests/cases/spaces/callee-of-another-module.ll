; A function that an import gets needs its address, and so does one that a caller elsewhere may give.
; CHECK ConstantFunctionPointerINTEL
; CHECK FunctionPointerCallINTEL
declare spir_func void @register(ptr)

define internal spir_func void @callback() {
  ret void
}

define spir_func void @run(ptr %function) {
  call spir_func void @register(ptr @callback)
  call spir_func void %function()
  ret void
}
