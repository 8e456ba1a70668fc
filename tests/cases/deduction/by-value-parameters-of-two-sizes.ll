; What is passed by value is copied whole, though a smaller one is used in its place.
; IN i32 1 2 3 4
; OUT i32 4
define internal i32 @read(ptr byval(i32) %small, ptr byval([4 x i32]) %large, i1 %is.small) noinline {
  %either = select i1 %is.small, ptr %small, ptr %large
  %offset = select i1 %is.small, i64 0, i64 3
  %at = getelementptr i32, ptr %either, i64 %offset
  %value = load i32, ptr %at
  ret i32 %value
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %slot = alloca [4 x i32]
  %all = load [4 x i32], ptr addrspace(1) %in
  store [4 x i32] %all, ptr %slot
  %first = extractvalue [4 x i32] %all, 0
  %is.small = icmp eq i32 %first, 0
  %value = call i32 @read(ptr byval(i32) %slot, ptr byval([4 x i32]) %slot, i1 %is.small)
  store i32 %value, ptr addrspace(1) %out
  ret void
}
