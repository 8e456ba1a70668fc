; The user answers for the attributes of a later LLVM.
; FLAGS --hint-attribute shiny,smooth
; OUT i32 7
define spir_kernel void @test(ptr addrspace(1) smooth %in, ptr addrspace(1) shiny(4) noundef %out) smooth #0 {
  store i32 7, ptr addrspace(1) %out
  ret void
}

attributes #0 = { shiny(2, (3)) nounwind smooth=4 }
