; Counts, swaps, overflow and saturation hold at widths that `OpenCL.std` lacks.
; IN i64 0x0000123400f0a500 0
; OUT i64 83 0 0 0xa50f002c480000 0xa5f0003412
; OUT i32 0 0xff800000 1 -1 0xfffdce6d
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %a = load i24, ptr addrspace(1) %in, align 8
  %b = load i48, ptr addrspace(1) %in, align 8
  %c = load i128, ptr addrspace(1) %in, align 8
  %leading = call i128 @llvm.ctlz.i128(i128 %c, i1 false)
  store i128 %leading, ptr addrspace(1) %out, align 8
  %reversed = call i128 @llvm.bitreverse.i128(i128 %c)
  %reversed.to = getelementptr i8, ptr addrspace(1) %out, i64 16
  store i128 %reversed, ptr addrspace(1) %reversed.to, align 8
  %swapped = call i48 @llvm.bswap.i48(i48 %b)
  %swapped.wide = zext i48 %swapped to i64
  %swapped.wide.to = getelementptr i8, ptr addrspace(1) %out, i64 32
  store i64 %swapped.wide, ptr addrspace(1) %swapped.wide.to, align 8
  %cleared = and i24 %a, 255
  %trailing = call i24 @llvm.cttz.i24(i24 %cleared, i1 false)
  %funnel = call i24 @llvm.fshr.i24(i24 %a, i24 %trailing, i24 29)
  %funnel.wide = zext i24 %funnel to i32
  %funnel.wide.to = getelementptr i8, ptr addrspace(1) %out, i64 40
  store i32 %funnel.wide, ptr addrspace(1) %funnel.wide.to, align 4
  %least = call i24 @llvm.sshl.sat.i24(i24 %a, i24 4)
  %least.wide = sext i24 %least to i32
  %least.wide.to = getelementptr i8, ptr addrspace(1) %out, i64 44
  store i32 %least.wide, ptr addrspace(1) %least.wide.to, align 4
  %product = call { i24, i1 } @llvm.smul.with.overflow.i24(i24 %a, i24 9)
  %overflows = extractvalue { i24, i1 } %product, 1
  %overflows.wide = zext i1 %overflows to i32
  %overflows.wide.to = getelementptr i8, ptr addrspace(1) %out, i64 48
  store i32 %overflows.wide, ptr addrspace(1) %overflows.wide.to, align 4
  %order = call i32 @llvm.scmp.i32.i24(i24 %a, i24 1)
  %order.to = getelementptr i8, ptr addrspace(1) %out, i64 52
  store i32 %order, ptr addrspace(1) %order.to, align 4
  %fixed = call i24 @llvm.sdiv.fix.sat.i24(i24 %a, i24 1792, i32 8)
  %fixed.wide = sext i24 %fixed to i32
  %fixed.wide.to = getelementptr i8, ptr addrspace(1) %out, i64 56
  store i32 %fixed.wide, ptr addrspace(1) %fixed.wide.to, align 4
  ret void
}
