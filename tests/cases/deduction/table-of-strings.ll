; Strings of different lengths, and a member of a struct, stand in initializers without a cast.
; CASTS 0
@short = addrspace(2) constant [2 x i8] c"a\00"
@long = addrspace(2) constant [4 x i8] c"abc\00"
@names = addrspace(2) constant [3 x ptr addrspace(2)] [ptr addrspace(2) @short, ptr addrspace(2) @long, ptr addrspace(2) null]
@pair = addrspace(1) global { i32, float } zeroinitializer
@second = addrspace(1) global ptr addrspace(4) addrspacecast (ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @pair, i64 4) to ptr addrspace(4))

define spir_kernel void @write() {
  %p = load ptr addrspace(4), ptr addrspace(1) @second
  store float 1.0, ptr addrspace(4) %p
  ret void
}
