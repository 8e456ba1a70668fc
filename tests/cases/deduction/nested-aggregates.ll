; A pointer keeps its type through nested aggregates, a phi of them, and a constant one.
; CASTS 0
; CHECK-IR @test(i16 addrspace(1)* %in, float addrspace(1)* %out)
; IN i16 -3
; OUT f32 -3.0
define internal spir_func { i32, { ptr addrspace(1), ptr addrspace(1) } } @wrap(ptr addrspace(1) %a, ptr addrspace(1) %b, i1 %some) {
entry:
  br i1 %some, label %build, label %join
build:
  %half = insertvalue { ptr addrspace(1), ptr addrspace(1) } poison, ptr addrspace(1) %a, 0
  %inner = insertvalue { ptr addrspace(1), ptr addrspace(1) } %half, ptr addrspace(1) %b, 1
  br label %join
join:
  %pair = phi { ptr addrspace(1), ptr addrspace(1) } [ %inner, %build ], [ zeroinitializer, %entry ]
  %outer = insertvalue { i32, { ptr addrspace(1), ptr addrspace(1) } } { i32 1, { ptr addrspace(1), ptr addrspace(1) } undef }, { ptr addrspace(1), ptr addrspace(1) } %pair, 1
  ret { i32, { ptr addrspace(1), ptr addrspace(1) } } %outer
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %outer = call spir_func { i32, { ptr addrspace(1), ptr addrspace(1) } } @wrap(ptr addrspace(1) %in, ptr addrspace(1) %out, i1 true)
  %inner = extractvalue { i32, { ptr addrspace(1), ptr addrspace(1) } } %outer, 1
  %from = extractvalue { ptr addrspace(1), ptr addrspace(1) } %inner, 0
  %to = extractvalue { i32, { ptr addrspace(1), ptr addrspace(1) } } %outer, 1, 1
  %n = load i16, ptr addrspace(1) %from
  %x = sitofp i16 %n to float
  store float %x, ptr addrspace(1) %to
  ret void
}
