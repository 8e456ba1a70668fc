; A call whose type or attributes are not its callee's still extends signs and copies what it passes by value.
; IN i32 0xfe 5
; OUT i32 -2 -2 5
define internal i32 @wide(i32 %x) noinline {
  ret i32 %x
}

define internal signext i8 @narrow(i32 %x) noinline {
  %byte = trunc i32 %x to i8
  ret i8 %byte
}

define internal void @clear(ptr %p) noinline {
  store i32 0, ptr %p
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %all = load <2 x i32>, ptr addrspace(1) %in
  %x = extractelement <2 x i32> %all, i32 0
  %byte = trunc i32 %x to i8
  %passed = call i32 @wide(i8 signext %byte) ; WARNING call-mismatch: is called as
  store i32 %passed, ptr addrspace(1) %out
  %returned = call i32 @narrow(i32 %x) ; WARNING call-mismatch: is called as
  %second = getelementptr i32, ptr addrspace(1) %out, i64 1
  store i32 %returned, ptr addrspace(1) %second
  %slot = alloca i32
  %y = extractelement <2 x i32> %all, i32 1
  store i32 %y, ptr %slot
  call void @clear(ptr byval(i32) %slot)
  %kept = load i32, ptr %slot
  %third = getelementptr i32, ptr addrspace(1) %out, i64 2
  store i32 %kept, ptr addrspace(1) %third
  ret void
}
