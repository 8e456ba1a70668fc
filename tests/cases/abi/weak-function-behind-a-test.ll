; One function tests a weak reference and another calls it. Neither needs an import or a function pointer.
; FLAGS --ext -all
; IN i32 7
; OUT i32 7
; CHECK-NOT Import
target triple = "spirv64-unknown-unknown"

declare extern_weak spir_func i32 @hook(i32) ; WARNING weak-reference: another input

define internal spir_func i1 @has_hook() {
  %is.there = icmp ne ptr @hook, null
  ret i1 %is.there
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %x = load i32, ptr addrspace(1) %in
  %is.there = call spir_func i1 @has_hook()
  br i1 %is.there, label %call, label %done
call:
  %hooked = call spir_func i32 @hook(i32 %x)
  br label %done
done:
  %result = phi i32 [ %x, %entry ], [ %hooked, %call ]
  store i32 %result, ptr addrspace(1) %out
  ret void
}
