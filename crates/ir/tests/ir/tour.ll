source_filename = "tour.cl"
target triple = "spirv64-unknown-unknown"
$shared = comdat any
%pair = type { i32, %inner }
%inner = type <{ i8, [2 x float] }>
@text = private unnamed_addr addrspace(2) constant [3 x i8] c"a\22\00", align 1
@table = addrspace(1) global %pair { i32 -1, %inner <{ i8 2, [2 x float] [float 0.5, float 0x7FF4000000000000] }> }
@last = global ptr addrspace(2) getelementptr inbounds (i8, ptr addrspace(2) @text, i64 2), comdat($shared)
@wide = global { i128, fp128, half } { i128 u0xFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFE, fp128 0xL00000000000000003FFF000000000000, half 0xH3C00 }
@other = alias %pair, ptr addrspace(1) @table
declare i32 @printf(ptr addrspace(2), ...) #0
define spir_kernel void @kernel(ptr addrspace(1) noundef align 4 %out, i32 %0) #0 !kernel_arg_type !1 {
entry:
  %slot = alloca %pair, align 8
  %1 = tail call noundef i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) nonnull @text, i32 %0) #0
  switch i32 %1, label %loop [
    i32 7, label %"the end"
  ]

loop:
  %at = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add nuw nsw i32 %at, 1
  %2 = getelementptr inbounds %pair, ptr %slot, i64 0, i32 1, i32 1, i32 %at
  %3 = load volatile float, ptr %2, align 1, !nontemporal !2
  %4 = insertelement <2 x float> splat (float 1.0), float %3, i64 0
  %5 = shufflevector <2 x float> %4, <2 x float> poison, <3 x i32> <i32 1, i32 poison, i32 3>
  %6 = fmul nnan contract <3 x float> %5, zeroinitializer
  %7 = cmpxchg weak ptr addrspace(1) %out, i32 0, i32 %at syncscope("workgroup") acq_rel monotonic, align 4
  %8 = extractvalue { i32, i1 } %7, 1
  br i1 %8, label %loop, label %"the end", !llvm.loop !3

"the end":
  %9 = atomicrmw umax ptr addrspace(1) %out, i32 %0 seq_cst
  fence syncscope("custom") release
  ret void
}
define void @unwinds() personality ptr @printf {
0:
  invoke void @unwinds() [ "tag"(i32 1) ] to label %1 unwind label %2

1:
  call void asm sideeffect "nop", ""()
  unreachable

2:
  %3 = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %3
}
attributes #0 = { convergent memory(argmem: read) "key"="value" }
!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 0}
!1 = !{!"int*", !"int"}
!2 = !{i32 1}
!3 = distinct !{!3, !4}
!4 = !{!"llvm.loop.unroll.disable"}
!5 = !DIBasicType(name: "int", size: 32, flags: DIFlagPublic | DIFlagBigEndian)
