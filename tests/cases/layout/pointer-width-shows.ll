; Each way in which code can see the size of a pointer is an error if the layout and the triple disagree on it.
target datalayout = "e-p:32:32-i64:64" ; WARNING pointer-width: pointers have 64
target triple = "spirv64-unknown-unknown"

@pointer = addrspace(1) global ptr addrspace(1) null ; ERROR unsupported: size of a pointer
@numbers = addrspace(1) global [2 x i32] zeroinitializer

define spir_kernel void @from_host({ ptr addrspace(1), i32 } %pair) { ; ERROR unsupported: size of a pointer
  ret void
}

define void @by_value(ptr byval({ ptr, i32 }) %pair) { ; ERROR unsupported: size of a pointer
  ret void
}

define void @stores(ptr addrspace(1) %p) {
  store ptr addrspace(1) %p, ptr addrspace(1) %p ; ERROR unsupported: size of a pointer
  ret void
}

define ptr @steps_over_handles(ptr %p) {
  %next = getelementptr target("spirv.Event"), ptr %p, i32 1 ; ERROR unsupported: size of a pointer
  ret ptr %next
}

define i32 @in_a_constant() {
  ret i32 ptrtoint (ptr addrspace(1) @numbers to i32) ; ERROR unsupported: size of a pointer
}
