; An intrinsic that is unknown, or is called with types that it does not have, is an error at the call.
target triple = "spirv64-unknown-unknown"

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.sqrt.i32(i32)
declare i32 @llvm.fshl.i32(i32)
declare i32 @llvm.smul.fix.i32(i32, i32, i32)
declare i64 @llvm.smul.fix.i64(i64, i64, i64)
declare <4 x i32> @llvm.vector.extract.v4i32.v4i32(<4 x i32>, i64)

define void @calls(i32 %n, <4 x i32> %v) {
  %foreign = call i32 @llvm.amdgcn.workitem.id.x() ; ERROR unknown-intrinsic: llvm.amdgcn.workitem.id.x
  %root = call i32 @llvm.sqrt.i32(i32 %n) ; ERROR intrinsic-signature: (float T) -> float T
  %short = call i32 @llvm.fshl.i32(i32 %n) ; ERROR intrinsic-signature: wrong types
  %varying = call i32 @llvm.smul.fix.i32(i32 %n, i32 %n, i32 %n) ; ERROR intrinsic-signature: constant integer
  %scaled = call i32 @llvm.smul.fix.i32(i32 %n, i32 %n, i32 32) ; ERROR intrinsic-signature: scale is too large
  %wrapped = call i64 @llvm.smul.fix.i64(i64 1, i64 1, i64 -1) ; ERROR intrinsic-signature: scale is too large
  %past = call <4 x i32> @llvm.vector.extract.v4i32.v4i32(<4 x i32> %v, i64 4) ; ERROR intrinsic-signature: do not fit
  ret void
}
