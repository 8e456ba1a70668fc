; A build for an environment names the imports that a kernel reaches, and no others.
; FLAGS --target-env opencl2.0
declare spir_func void @missing()
declare spir_func void @unreached()
declare i32 @personality(...)

define internal spir_func void @helper() personality ptr @personality {
  call spir_func void @missing()
  ret void
}

define spir_func void @other() {
  call spir_func void @unreached()
  ret void
}

define spir_kernel void @test() { ; WARNING import: reaches the import `@missing`: `@test` → `@helper` → `@missing`
  call spir_func void @helper()
  ret void
}
