; Builtins have no address that a program could keep.
@__spirv_BuiltInWorkDim = external addrspace(1) global i32

define spir_kernel void @test(ptr addrspace(1) %out) {
  store ptr @_Z3sinf, ptr addrspace(1) %out ; ERROR builtin-address: `sin` has no address
  store i32 1, ptr addrspace(1) @__spirv_BuiltInWorkDim ; ERROR builtin-address: can only be loaded
  ret void
}

declare float @_Z3sinf(float)
