; A phi lists each predecessor once, and from SPIR-V 1.6 on a conditional branch needs two different targets.
; CHECK OpSwitch %x %other 4294967296 %join 2 %join
; CHECK-NOT OpBranchConditional
target triple = "spirv64v1.6-unknown-unknown"

define i32 @pick(i64 %x, i1 %flag) {
entry:
  switch i64 %x, label %other [ i64 4294967296, label %join
                                i64 2, label %join ]
other:
  br i1 %flag, label %join, label %join
join:
  %result = phi i32 [ 1, %entry ], [ 1, %entry ], [ 2, %other ], [ 2, %other ]
  ret i32 %result
}
