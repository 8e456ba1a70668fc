; Integers of three limbs are divided with and without a sign, shifted, and switched on.
; IN i64 0x123456789abcdef0 -77 -5 0xfedcba9876543210 3 0 131
; OUT i64 0x88aa39169f99da9 0x401239858d86b11e 0 0x6f85c0b79fb915e0 -2 -1 0xffb719e9c9e53b71 -2 -1 -1 -1 -1 0 0
; OUT i64 0x91a2b3c4d5e6f780 0x236d88fe5618cf00 0xa058839910610222 0x48d159e26af368c -2 -1 -1
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load i192, ptr addrspace(1) %in, align 8
  %b.from = getelementptr i8, ptr addrspace(1) %in, i64 24
  %b = load i192, ptr addrspace(1) %b.from, align 8
  %n.from = getelementptr i8, ptr addrspace(1) %in, i64 48
  %n = load i8, ptr addrspace(1) %n.from, align 8
  %udiv = udiv i192 %a, %b
  store i192 %udiv, ptr addrspace(1) %out, align 8
  %srem = srem i192 %a, %b
  %srem.to = getelementptr i8, ptr addrspace(1) %out, i64 24
  store i192 %srem, ptr addrspace(1) %srem.to, align 8
  %sdiv = sdiv i192 %a, %b
  %sdiv.to = getelementptr i8, ptr addrspace(1) %out, i64 48
  store i192 %sdiv, ptr addrspace(1) %sdiv.to, align 8
  %amount = zext i8 %n to i192
  %ashr = ashr i192 %a, %amount
  %ashr.to = getelementptr i8, ptr addrspace(1) %out, i64 72
  store i192 %ashr, ptr addrspace(1) %ashr.to, align 8
  %shl = shl i192 %a, %amount
  %shl.to = getelementptr i8, ptr addrspace(1) %out, i64 96
  store i192 %shl, ptr addrspace(1) %shl.to, align 8
  %product = mul i192 %a, %b
  %product.to = getelementptr i8, ptr addrspace(1) %out, i64 120
  store i192 %product, ptr addrspace(1) %product.to, align 8
  switch i192 %b, label %end [ i192 u0xfedcba9876543210, label %low i192 u0x3fedcba9876543210, label %whole ]
low:
  br label %end
whole:
  br label %end
end:
  %taken = phi i192 [ 0, %0 ], [ 1, %low ], [ -2, %whole ]
  %taken.to = getelementptr i8, ptr addrspace(1) %out, i64 144
  store i192 %taken, ptr addrspace(1) %taken.to, align 8
  ret void
}
