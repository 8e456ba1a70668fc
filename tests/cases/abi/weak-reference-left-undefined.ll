; A weak reference to a variable that nothing defines is null, so the default is used.
; CHECK-NOT Import
; IN i32 7
; OUT i32 7
target triple = "spirv64-unknown-unknown"

@override = extern_weak addrspace(1) global i32, align 4 ; WARNING weak-reference: is null

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %present = icmp ne ptr addrspace(1) @override, null
  %from = select i1 %present, ptr addrspace(1) @override, ptr addrspace(1) %in
  %x = load i32, ptr addrspace(1) %from, align 4
  store i32 %x, ptr addrspace(1) %out, align 4
  ret void
}
