; No caller goes on after a trap: through an internal function, an exported one, an alias, a result and an `sret`.
; CHECK-COUNT 1: LinkageAttributes "checked" Export
; IN i32 5 7 0 9
; OUT i32 6 8 0 0 3 0
target triple = "spirv64-unknown-unknown"

declare void @llvm.trap()
@other_name = alias i32 (i32), ptr @checked

define internal spir_func void @require(i1 %holds) {
  br i1 %holds, label %done, label %stop
stop:
  call void @llvm.trap()
  br label %done
done:
  ret void
}

define spir_func i32 @checked(i32 %x) {
  %holds = icmp ne i32 %x, 0
  call spir_func void @require(i1 %holds)
  %next = add i32 %x, 1
  ret i32 %next
}

define internal spir_func void @boxed(ptr sret({ i32 }) %box, i32 %x, ptr addrspace(1) %count) {
  %before = load i32, ptr addrspace(1) %count
  %after = add i32 %before, 1
  store i32 %after, ptr addrspace(1) %count
  %next = call spir_func i32 @other_name(i32 %x)
  store i32 %next, ptr %box
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %box = alloca { i32 }
  %count = getelementptr i32, ptr addrspace(1) %out, i64 4
  br label %loop
loop:
  %at = phi i64 [ 0, %entry ], [ %next, %loop ]
  %from = getelementptr i32, ptr addrspace(1) %in, i64 %at
  %x = load i32, ptr addrspace(1) %from
  call spir_func void @boxed(ptr sret({ i32 }) %box, i32 %x, ptr addrspace(1) %count)
  %y = load i32, ptr %box
  %to = getelementptr i32, ptr addrspace(1) %out, i64 %at
  store i32 %y, ptr addrspace(1) %to
  %next = add i64 %at, 1
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %done
done:
  %last = getelementptr i32, ptr addrspace(1) %out, i64 5
  store i32 99, ptr addrspace(1) %last
  ret void
}
