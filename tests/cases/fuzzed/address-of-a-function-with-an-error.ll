; A function with an error is not taken for a variable, whose address would move to global memory.
target triple = "spirv64-unknown-unknown"

@other = alias i32 (), ptr @broken

define i32 @broken() {
  ret i32 %missing ; ERROR undefined: `%missing`
}

define <2 x ptr addrspace(1)> @addresses() {
  ret <2 x ptr addrspace(1)> <ptr addrspace(1) null, ptr addrspace(1) addrspacecast (ptr @other to ptr addrspace(1))>
}
