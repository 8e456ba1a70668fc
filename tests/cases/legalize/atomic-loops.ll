; Operations that core SPIR-V lacks are compare-exchange loops, and private memory needs no atomics.
; CHECK-NOT OpExtension
; IN f64 1.5
; IN f32 0.0 8
; IN i32 0 12 5 5
; OUT i32 0 0x400e0000 0x80000000 0x40400000 9 -5 5 0
; OUT f64 1.5
; OUT f32 8.0
; OUT i32 77
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %at8 = getelementptr i8, ptr addrspace(1) %in, i64 8
  %at12 = getelementptr i8, ptr addrspace(1) %in, i64 12
  %at16 = getelementptr i8, ptr addrspace(1) %in, i64 16
  %at20 = getelementptr i8, ptr addrspace(1) %in, i64 20
  %at24 = getelementptr i8, ptr addrspace(1) %in, i64 24
  %at28 = getelementptr i8, ptr addrspace(1) %in, i64 28
  %sum = atomicrmw fadd ptr addrspace(1) %in, double 2.25 syncscope("device") monotonic
  %least = atomicrmw fminimum ptr addrspace(1) %at8, float -0.0 acq_rel
  %exchanged = atomicrmw xchg ptr addrspace(1) %at12, float 3.0 seq_cst
  %wrapped = atomicrmw udec_wrap ptr addrspace(1) %at16, i32 9 monotonic
  %nand = atomicrmw nand ptr addrspace(1) %at20, i32 6 monotonic
  %unchanged = atomicrmw usub_cond ptr addrspace(1) %at24, i32 6 monotonic
  %floored = atomicrmw usub_sat ptr addrspace(1) %at28, i32 6 monotonic
  %all = load <8 x i32>, ptr addrspace(1) %in, align 8
  store <8 x i32> %all, ptr addrspace(1) %out, align 4
  %sum.to = getelementptr i8, ptr addrspace(1) %out, i64 32
  store double %sum, ptr addrspace(1) %sum.to, align 8
  %exchanged.to = getelementptr i8, ptr addrspace(1) %out, i64 40
  store float %exchanged, ptr addrspace(1) %exchanged.to, align 4
  %own = alloca i32
  store atomic i32 4, ptr %own monotonic, align 4
  %old = atomicrmw sub ptr %own, i32 6 monotonic
  %tried = cmpxchg ptr %own, i32 -2, i32 77 monotonic monotonic
  %new = load atomic i32, ptr %own monotonic, align 4
  %new.to = getelementptr i8, ptr addrspace(1) %out, i64 44
  store i32 %new, ptr addrspace(1) %new.to, align 4
  ret void
}
