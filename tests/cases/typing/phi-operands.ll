; A comparison, an atomic store and a dot product each take a phi. The atomic needs Int64Atomics.
; CASTS 0
target triple = "spirv64-unknown-unknown"

define spir_kernel void @pick(ptr addrspace(1) %slot, ptr addrspace(1) %out, double %x, double %y, i64 %n, <4 x i8> %u, <4 x i8> %v) {
entry:
  %odd = trunc i64 %n to i1
  br i1 %odd, label %other, label %join
other:
  br label %join
join:
  %real = phi double [ %x, %entry ], [ %y, %other ]
  %wide = phi i64 [ %n, %entry ], [ 9, %other ]
  %lanes = phi <4 x i8> [ %u, %entry ], [ %v, %other ]
  %above = fcmp ogt double %real, %y
  store atomic i64 %wide, ptr addrspace(1) %slot seq_cst, align 8
  %dot = call spir_func i32 @_Z3dotDv4_cS_(<4 x i8> %lanes, <4 x i8> %v)
  %result = select i1 %above, i32 %dot, i32 0
  store i32 %result, ptr addrspace(1) %out, align 4
  ret void
}

declare spir_func i32 @_Z3dotDv4_cS_(<4 x i8>, <4 x i8>)
