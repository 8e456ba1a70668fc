; A builtin variable is read through casts, constant and varying offsets, and loads of part of a lane.
; CASTS 0
; CHECK BuiltIn GlobalSize
; CHECK-NOT Import
; IN i64 2
; OUT i32 1 1 0 1
@__spirv_BuiltInGlobalSize = external addrspace(1) constant <3 x i64>

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %whole = load <3 x i64>, ptr addrspace(4) addrspacecast (ptr addrspace(1) @__spirv_BuiltInGlobalSize to ptr addrspace(4))
  %x = extractelement <3 x i64> %whole, i32 0
  %x.low = trunc i64 %x to i32
  %y.low = load i32, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @__spirv_BuiltInGlobalSize, i64 8)
  %y.high = load i32, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @__spirv_BuiltInGlobalSize, i64 12)
  %lane = load i64, ptr addrspace(1) %in
  %z.at = getelementptr <3 x i64>, ptr addrspace(1) @__spirv_BuiltInGlobalSize, i64 0, i64 %lane
  %z.low = load i32, ptr addrspace(1) %z.at
  %one = insertelement <4 x i32> poison, i32 %x.low, i32 0
  %two = insertelement <4 x i32> %one, i32 %y.low, i32 1
  %three = insertelement <4 x i32> %two, i32 %y.high, i32 2
  %four = insertelement <4 x i32> %three, i32 %z.low, i32 3
  store <4 x i32> %four, ptr addrspace(1) %out
  ret void
}
