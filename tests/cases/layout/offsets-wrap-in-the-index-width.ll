; Products and sums wrap in the width of an index: in members, lanes and constants too, and only in the space that has it.
; IN i64 0x100010002 0x7FFFFFFF00000003
; OUT i64 20 8 12 4 262152
target datalayout = "e-p1:64:64:64:16-i64:64"
target triple = "spirv64-unknown-unknown"

@table = addrspace(1) global [2 x i32] [i32 3, i32 4]

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %both = load <2 x i64>, ptr addrspace(1) %in, align 8
  %index = extractelement <2 x i64> %both, i32 0
  %base = ptrtoint ptr addrspace(1) %in to i64
  %member = getelementptr { i32, i32 }, ptr addrspace(1) %in, i64 %index, i32 1
  %member.at = ptrtoint ptr addrspace(1) %member to i64
  %member.offset = sub i64 %member.at, %base
  store i64 %member.offset, ptr addrspace(1) %out

  %lanes = getelementptr i32, ptr addrspace(1) %in, <2 x i64> %both
  %lanes.at = ptrtoint <2 x ptr addrspace(1)> %lanes to <2 x i64>
  %one = insertelement <2 x i64> poison, i64 %base, i32 0
  %bases = insertelement <2 x i64> %one, i64 %base, i32 1
  %lanes.offset = sub <2 x i64> %lanes.at, %bases
  %out.1 = getelementptr inbounds i64, ptr addrspace(1) %out, i64 1
  store <2 x i64> %lanes.offset, ptr addrspace(1) %out.1, align 8

  %entry = load i32, ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @table, i64 16385)
  %out.3 = getelementptr inbounds i64, ptr addrspace(1) %out, i64 3
  store i32 %entry, ptr addrspace(1) %out.3

  %generic = addrspacecast ptr addrspace(1) %in to ptr addrspace(4)
  %far = getelementptr i32, ptr addrspace(4) %generic, i64 65538
  %generic.at = ptrtoint ptr addrspace(4) %generic to i64
  %far.at = ptrtoint ptr addrspace(4) %far to i64
  %far.offset = sub i64 %far.at, %generic.at
  %out.4 = getelementptr inbounds i64, ptr addrspace(1) %out, i64 4
  store i64 %far.offset, ptr addrspace(1) %out.4
  ret void
}
