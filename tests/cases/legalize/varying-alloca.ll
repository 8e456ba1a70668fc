; An array whose length is known only at run time, made and freed in each turn of a loop.
; CHECK OpExtension "SPV_INTEL_variable_length_array"
; CHECK OpSaveMemoryINTEL
; CHECK OpVariableLengthArrayINTEL
; CHECK OpRestoreMemoryINTEL
; IN i32 5
; OUT i32 12
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %n = load i32, ptr addrspace(1) %in
  br label %turn
turn:
  %length = phi i32 [ 3, %entry ], [ %longer, %turn ]
  %sum = phi i32 [ 0, %entry ], [ %total, %turn ]
  %saved = call ptr @llvm.stacksave.p0()
  %pairs = alloca { i64, i32 }, i32 %length, align 8
  %last = sub i32 %length, 1
  %field = getelementptr { i64, i32 }, ptr %pairs, i32 %last, i32 1
  store volatile i32 %length, ptr %field
  store volatile i64 -1, ptr %pairs
  %kept = load volatile i32, ptr %field
  call void @llvm.stackrestore.p0(ptr %saved)
  %total = add i32 %sum, %kept
  %longer = add i32 %length, 1
  %more = icmp ult i32 %length, %n
  br i1 %more, label %turn, label %done
done:
  store i32 %total, ptr addrspace(1) %out
  ret void
}

declare ptr @llvm.stacksave.p0()
declare void @llvm.stackrestore.p0(ptr)
