; An atomic in space 0 is a plain access only if its pointer visibly leads to the function's own variables.
; CHECK-COUNT 3: OpAtomicIAdd
; GLOBAL-SIZE 64
; LOCAL-SIZE 1
; IN i32 1
; OUT i32 64 128 448
target triple = "spirv64-unknown-unknown"

define internal spir_func void @bump(ptr %p) noinline {
  %old = atomicrmw add ptr %p, i32 1 monotonic
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = alloca i32
  %b = alloca i32
  store i32 3, ptr %a
  store i32 4, ptr %b
  %x = load i32, ptr addrspace(1) %in
  %yes = icmp eq i32 %x, 1
  %own = select i1 %yes, ptr %a, ptr %b
  %three = atomicrmw add ptr %own, i32 4 monotonic
  %seven = load i32, ptr %a

  %flat = addrspacecast ptr addrspace(1) %out to ptr
  call spir_func void @bump(ptr %flat)
  %second = getelementptr i32, ptr %flat, i32 %x
  %either = select i1 %yes, ptr %second, ptr %b
  %first.old = atomicrmw add ptr %either, i32 2 monotonic
  %third = getelementptr inbounds i32, ptr %second, i64 1
  %second.old = atomicrmw add ptr %third, i32 %seven monotonic
  ret void
}
