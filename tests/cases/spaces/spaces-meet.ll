; No clone keeps these two apart.
; FLAGS --target-env opencl1.2
define spir_kernel void @test(ptr %out, i1 %is.own) {
  %own = alloca i32
  %either = select i1 %is.own, ptr %own, ptr %out ; ERROR spaces-meet: private and global pointers meet here
  store i32 1, ptr %either
  ret void
}
