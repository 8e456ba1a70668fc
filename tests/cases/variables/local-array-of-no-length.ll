; An external local array of no length, whose size the host gives at launch, is indexed through a generic pointer.
target triple = "spirv64-unknown-unknown"

@scratch = external addrspace(3) global [0 x float], align 4 ; ERROR unsupported: has no size
@unused = external addrspace(3) global [0 x i8]
@defined = internal addrspace(3) global [0 x i8] undef ; ERROR unsupported: has no size

define void @writes() {
  store i8 1, ptr addrspace(3) @defined
  ret void
}

define spir_kernel void @reverse(ptr addrspace(1) %data, i64 %last) {
  %id = call spir_func i64 @_Z12get_local_idj(i32 0)
  %from = getelementptr float, ptr addrspace(1) %data, i64 %id
  %x = load float, ptr addrspace(1) %from, align 4
  %to = getelementptr inbounds [0 x float], ptr addrspace(4) addrspacecast (ptr addrspace(3) @scratch to ptr addrspace(4)), i64 0, i64 %id
  store float %x, ptr addrspace(4) %to, align 4
  call spir_func void @_Z7barrierj(i32 1)
  %other = sub i64 %last, %id
  %back = getelementptr inbounds float, ptr addrspace(3) @scratch, i64 %other
  %y = load float, ptr addrspace(3) %back, align 4
  store float %y, ptr addrspace(1) %from, align 4
  ret void
}

declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func void @_Z7barrierj(i32)
