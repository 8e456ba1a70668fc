; Types that SPIR-V cannot hold, and those past a limit, are refused where they appear.
target triple = "spirv64-unknown-unknown"

@extended = addrspace(1) global { i8, x86_fp80 } zeroinitializer ; ERROR unsupported: use `double`

declare fp128 @never_called(fp128)

define void @values(ptr %p, i32 %n) {
  %quad = load fp128, ptr %p ; ERROR unsupported: no type like `fp128`
  %scalable = load <vscale x 4 x i32>, ptr %p ; ERROR unsupported: fixed length
  %heavy = load <65 x i4096>, ptr %p ; ERROR limit: more than 262144 bits
  ret void
}

define void @many_members(ptr %p) {
  store [70000 x i1] zeroinitializer, ptr %p ; ERROR limit: llvm.memcpy
  ret void
}

define void @unread(ptr %p, i32 %n) {
  %wide = zext i32 %n to i4097 ; ERROR limit: more than 4096 bits
  %long = load <4097 x i8>, ptr %p ; ERROR limit: more than 4096 elements
  ret void
}
