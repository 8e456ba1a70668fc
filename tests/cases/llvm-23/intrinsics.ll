; Bits are deposited at and extracted from those of a mask, and a lane that is masked off may divide by zero.
; IN i32 0x12345678 0x0ff000f1 -7 9 2 0
; OUT i32 0xb3000c0 0x46e -3 -1 0x7ffffffc 1
target datalayout = "e-pz1(global):64:64-i64:64"
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %all = load <6 x i32>, ptr addrspace(1) %in, align 4
  %value = extractelement <6 x i32> %all, i32 0
  %mask = extractelement <6 x i32> %all, i32 1
  %deposited = call i32 @llvm.pdep.i32(i32 %value, i32 %mask)
  %extracted = call i32 @llvm.pext.i32(i32 %value, i32 %mask)
  %left = shufflevector <6 x i32> %all, <6 x i32> poison, <2 x i32> <i32 2, i32 3>
  %right = shufflevector <6 x i32> %all, <6 x i32> poison, <2 x i32> <i32 4, i32 5>
  %active = icmp ne <2 x i32> %right, zeroinitializer
  %sdiv = call <2 x i32> @llvm.masked.sdiv.v2i32(<2 x i32> %left, <2 x i32> %right, <2 x i1> %active)
  %srem = call <2 x i32> @llvm.masked.srem.v2i32(<2 x i32> %left, <2 x i32> %right, <2 x i1> %active)
  %udiv = call <2 x i32> @llvm.masked.udiv.v2i32(<2 x i32> %left, <2 x i32> %right, <2 x i1> %active)
  %urem = call <2 x i32> @llvm.masked.urem.v2i32(<2 x i32> %left, <2 x i32> %right, <2 x i1> %active)
  %signed = shufflevector <2 x i32> %sdiv, <2 x i32> %srem, <2 x i32> <i32 0, i32 2>
  %unsigned = shufflevector <2 x i32> %udiv, <2 x i32> %urem, <2 x i32> <i32 0, i32 2>
  %divided = shufflevector <2 x i32> %signed, <2 x i32> %unsigned, <6 x i32> <i32 poison, i32 poison, i32 0, i32 1, i32 2, i32 3>
  %first = insertelement <6 x i32> %divided, i32 %deposited, i32 0
  %both = insertelement <6 x i32> %first, i32 %extracted, i32 1
  store <6 x i32> %both, ptr addrspace(1) %out, align 4
  ret void
}
