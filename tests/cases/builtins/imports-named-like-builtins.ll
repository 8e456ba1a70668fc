; Functions of another module have names that start like builtins, or overload one with other parameters.
; CHECK-COUNT 5: Import
target triple = "spirv64-unknown-unknown"

define spir_kernel void @use(ptr addrspace(1) %p, i32 %x) {
  %q = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)
  %a = call spir_func i32 @_Z21atomic_add_saturatingPU3AS4ii(ptr addrspace(4) %q, i32 %x)
  %b = call spir_func i32 @_Z15convert_celsiusi(i32 %a)
  %c = call spir_func i32 @_Z3maxiii(i32 %a, i32 %b, i32 %x)
  %d = call spir_func i32 @_Z6selectii(i32 %c, i32 %x)
  %e = call spir_func i32 @step(i32 %d)
  store i32 %e, ptr addrspace(1) %p, align 4
  ret void
}

declare spir_func i32 @_Z21atomic_add_saturatingPU3AS4ii(ptr addrspace(4), i32)
declare spir_func i32 @_Z15convert_celsiusi(i32)
declare spir_func i32 @_Z3maxiii(i32, i32, i32)
declare spir_func i32 @_Z6selectii(i32, i32)
declare spir_func i32 @step(i32)
