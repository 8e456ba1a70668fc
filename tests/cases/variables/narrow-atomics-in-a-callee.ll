; Local variables and arrays are whole words too, also when another function has the atomic.
; CHECK OpDecorate %shorts Alignment 4
; CHECK OpDecorate %count Alignment 4
; CHECK-COUNT 2: OpTypeStruct
; GLOBAL-SIZE 8
; LOCAL-SIZE 8
; OUT i16 17 8
target triple = "spirv64-unknown-unknown"

@shorts = internal addrspace(1) global [3 x i16] [i16 1, i16 5, i16 9]
@count = internal addrspace(3) global i16 undef

define internal spir_func void @bump(ptr addrspace(1) %global, ptr addrspace(3) %local) {
  %a = atomicrmw add ptr addrspace(1) %global, i16 1 syncscope("device") monotonic
  %b = atomicrmw add ptr addrspace(3) %local, i16 1 syncscope("workgroup") monotonic
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %last = getelementptr i16, ptr addrspace(1) @shorts, i64 2
  store i16 0, ptr addrspace(3) @count
  call spir_func void @_Z7barrierj(i32 3)
  call spir_func void @bump(ptr addrspace(1) %last, ptr addrspace(3) @count)
  call spir_func void @_Z7barrierj(i32 3)
  %x = load i16, ptr addrspace(1) %last
  %y = load i16, ptr addrspace(3) @count
  store i16 %x, ptr addrspace(1) %out
  %next = getelementptr i16, ptr addrspace(1) %out, i64 1
  store i16 %y, ptr addrspace(1) %next
  ret void
}

declare spir_func void @_Z7barrierj(i32)
