; Each turn of a loop allocates a node of a list, and the stack is restored only after the list has been read.
; FLAGS --ext +SPV_INTEL_variable_length_array
; CHECK %push = OpLabel
; CHECK OpVariableLengthArrayINTEL
; CHECK %read = OpLabel
; CHECK OpRestoreMemoryINTEL
target triple = "spirv64-unknown-unknown"

%node = type { ptr, i32 }

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %n = load i32, ptr addrspace(1) %in, align 4
  %mark = call ptr @llvm.stacksave.p0()
  br label %push
push:
  %i = phi i32 [ 0, %entry ], [ %next, %push ]
  %head = phi ptr [ null, %entry ], [ %node, %push ]
  %node = alloca %node, align 8
  store ptr %head, ptr %node, align 8
  %value.at = getelementptr %node, ptr %node, i64 0, i32 1
  store i32 %i, ptr %value.at, align 8
  %next = add i32 %i, 1
  %again = icmp ult i32 %next, %n
  br i1 %again, label %push, label %read
read:
  %k = phi i32 [ 0, %push ], [ %k.next, %read ]
  %at = phi ptr [ %node, %push ], [ %link, %read ]
  %from = getelementptr %node, ptr %at, i64 0, i32 1
  %value = load i32, ptr %from, align 8
  %to = getelementptr i32, ptr addrspace(1) %out, i32 %k
  store i32 %value, ptr addrspace(1) %to, align 4
  %link = load ptr, ptr %at, align 8
  %k.next = add i32 %k, 1
  %more = icmp ult i32 %k.next, %n
  br i1 %more, label %read, label %exit
exit:
  call void @llvm.stackrestore.p0(ptr %mark)
  ret void
}
