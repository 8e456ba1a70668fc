; Needs that depend on an operand's type are found when the operand is a phi, also in a module without kernels.
; FLAGS --ext +SPV_KHR_integer_dot_product
; CHECK OpCapability Int64Atomics
; CHECK OpCapability DotProductInput4x8Bit{{$}}
; CHECK-COUNT 1: OpCapability Linkage
; CHECK-COUNT 1: OpCapability Float64
; CHECK-NOT OpCapability Int64{{$}}
; CHECK-NOT OpCapability Int8
declare i32 @_Z12__spirv_SDotDv4_cS_(<4 x i8>, <4 x i8>)

define i32 @f(i1 %flag, ptr addrspace(1) %left, ptr addrspace(1) %right, <4 x i8> %bytes) {
entry:
  br i1 %flag, label %other, label %join
other:
  br label %join
join:
  %pointer = phi ptr addrspace(1) [ %left, %entry ], [ %right, %other ]
  %wide = phi i64 [ 1, %entry ], [ 2, %other ]
  %real = phi double [ 1.0, %entry ], [ 2.0, %other ]
  %vector = phi <4 x i8> [ %bytes, %entry ], [ zeroinitializer, %other ]
  store atomic i64 %wide, ptr addrspace(1) %pointer seq_cst, align 8
  %dot = call i32 @_Z12__spirv_SDotDv4_cS_(<4 x i8> %vector, <4 x i8> %vector)
  %is_less = fcmp olt double %real, 1.5
  %result = select i1 %is_less, i32 %dot, i32 0
  ret i32 %result
}
