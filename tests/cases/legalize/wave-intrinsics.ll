; Four work-items of one sub-group vote, reduce and read each other's values.
; DRIVER-FAULT Portable: its library lacks the non-uniform votes and reductions
; GLOBAL-SIZE 4
; LOCAL-SIZE 4
; IN i32 5 -3 7 -1
; OUT i32 7 9 8 7 -3 -1 5 2 1 0 1
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %id = call i64 @llvm.spv.thread.id.i64(i32 0)
  %from = getelementptr i32, ptr addrspace(1) %in, i64 %id
  %x = load i32, ptr addrspace(1) %from
  %is.negative = icmp slt i32 %x, 0
  %r0 = call i32 @llvm.spv.wave.reduce.sum.i32(i32 %x)
  %r1 = call i32 @llvm.spv.wave.reduce.max.i32(i32 %x)
  %r2 = call i32 @llvm.spv.wave.reduce.min.i32(i32 %x)
  %r3 = call i32 @llvm.spv.wave.reduce.umax.i32(i32 %x)
  %r4 = call i32 @llvm.spv.wave.reduce.umin.i32(i32 %x)
  %r5 = call i32 @llvm.spv.wave.active.countbits(i1 %is.negative)
  %r6 = call i1 @llvm.spv.wave.any(i1 %is.negative)
  %n6 = zext i1 %r6 to i32
  %r7 = call i1 @llvm.spv.wave.all(i1 %is.negative)
  %n7 = zext i1 %r7 to i32
  %r8 = call i1 @llvm.spv.wave.readlane.i1(i1 %is.negative, i32 1)
  %n8 = zext i1 %r8 to i32
  %pair = insertelement <2 x i32> <i32 0, i32 9>, i32 %x, i32 0
  %read = call <2 x i32> @llvm.spv.wave.readlane.v2i32(<2 x i32> %pair, i32 2)
  %is.first = call i1 @llvm.spv.wave.is.first.lane()
  br i1 %is.first, label %write, label %done
write:
  %to.2 = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %r0, ptr addrspace(1) %to.2
  %to.3 = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %r1, ptr addrspace(1) %to.3
  %to.4 = getelementptr i32, ptr addrspace(1) %out, i64 4
  store i32 %r2, ptr addrspace(1) %to.4
  %to.5 = getelementptr i32, ptr addrspace(1) %out, i64 5
  store i32 %r3, ptr addrspace(1) %to.5
  %to.6 = getelementptr i32, ptr addrspace(1) %out, i64 6
  store i32 %r4, ptr addrspace(1) %to.6
  %to.7 = getelementptr i32, ptr addrspace(1) %out, i64 7
  store i32 %r5, ptr addrspace(1) %to.7
  %to.8 = getelementptr i32, ptr addrspace(1) %out, i64 8
  store i32 %n6, ptr addrspace(1) %to.8
  %to.9 = getelementptr i32, ptr addrspace(1) %out, i64 9
  store i32 %n7, ptr addrspace(1) %to.9
  %to.10 = getelementptr i32, ptr addrspace(1) %out, i64 10
  store i32 %n8, ptr addrspace(1) %to.10
  store <2 x i32> %read, ptr addrspace(1) %out
  br label %done
done:
  ret void
}
