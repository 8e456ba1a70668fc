; The struct of one operand of a select reaches the other, of which only one member is used.
; CASTS 0
; CHECK-IR @pick(%pair addrspace(1)*
%pair = type { i32, float }
@fallback = addrspace(1) global %pair zeroinitializer

define spir_kernel void @pick(ptr addrspace(1) %given, i32 %which) {
  store i32 1, ptr addrspace(1) %given
  %is_given = icmp eq i32 %which, 0
  %p = select i1 %is_given, ptr addrspace(1) %given, ptr addrspace(1) @fallback
  %second = getelementptr inbounds i8, ptr addrspace(1) %p, i64 4
  store float 2.0, ptr addrspace(1) %second
  ret void
}
