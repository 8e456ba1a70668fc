; What an instruction requires can depend on the type of a phi, also in a module with no kernel.
; CHECK-COUNT 1: OpCapability Float64
; CHECK-COUNT 1: OpCapability Int64Atomics
; CHECK-COUNT 1: OpCapability Linkage
; CHECK-COUNT 3: OpPhi
; CHECK-NOT OpEntryPoint
; CHECK OpFOrdLessThan
; CHECK OpAtomicStore
target triple = "spirv64-unknown-unknown"

define spir_func i32 @pick(i1 %flag, ptr addrspace(1) %slot, double %x, i64 %n, <4 x i8> %lanes) {
entry:
  br i1 %flag, label %other, label %join
other:
  br label %join
join:
  %real = phi double [ %x, %entry ], [ 1.0, %other ]
  %wide = phi i64 [ %n, %entry ], [ 2, %other ]
  %vector = phi <4 x i8> [ %lanes, %entry ], [ <i8 1, i8 2, i8 3, i8 4>, %other ]
  %below = fcmp olt double %real, 0.5
  store atomic i64 %wide, ptr addrspace(1) %slot monotonic, align 8
  %dot = call spir_func i32 @_Z3dotDv4_hS_(<4 x i8> %vector, <4 x i8> %vector)
  %result = select i1 %below, i32 %dot, i32 0
  ret i32 %result
}

declare spir_func i32 @_Z3dotDv4_hS_(<4 x i8>, <4 x i8>)
