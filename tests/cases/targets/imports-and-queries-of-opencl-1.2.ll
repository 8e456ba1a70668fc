; An imported variable is a program-scope one, and the size of a sub-group needs sub-groups.
; FLAGS --target-env opencl1.2
target triple = "spirv64-unknown-unknown"

@unused = external addrspace(1) global i32
@used = external addrspace(1) global i32 ; ERROR target: program-scope variables

declare spir_func i32 @_Z18get_sub_group_sizev()

define spir_kernel void @test() { ; WARNING import: `@used`
  %size = call spir_func i32 @_Z18get_sub_group_sizev() ; ERROR target: needs sub-groups
  store i32 %size, ptr addrspace(1) @used, align 4
  ret void
}
