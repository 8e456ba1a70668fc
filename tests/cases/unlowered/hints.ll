; Hints of each kind leave the values as they are.
; IN i32 20
; OUT i32 21
target triple = "spirv64-unknown-unknown"
module asm ""

$group = comdat any
@one = linkonce_odr hidden unnamed_addr addrspace(1) constant i32 1, section ".rodata.one", comdat($group), !custom !0

define internal fastcc i32 @add(i32 inreg noundef %x, ptr addrspace(1) nest %p) cold sspstrong "novel"="yes" gc "shadow-stack" {
  %y = load i32, ptr addrspace(1) %p, !custom !0, !spirv.DecorationCacheControlINTEL !{}
  %sum = add i32 %x, %y
  ret i32 %sum
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  call void @llvm.assume(i1 true) [ "nonnull"(ptr addrspace(1) %in) ]
  %x = load atomic i32, ptr addrspace(1) %in syncscope("novel") monotonic, align 4
  %sum = tail call fastcc i32 @add(i32 inreg %x, ptr addrspace(1) nest @one)
  store i32 %sum, ptr addrspace(1) %out
  ret void
}

!custom = !{!0}
!spirv.EntryPoint = !{}
!spirv.MemoryModel = !{!0}
!0 = !{i32 2, i32 2}
