; Stores, exchanges and sums of 8 and 16 bits leave the rest of their word to those who contend for it.
; GLOBAL-SIZE 60001
; LOCAL-SIZE 29
; Each work item exchanges its number in and 0 after it, and adds what came out to a neighbour.
; OUT i8 0 0x30 7 0x61
; OUT i16 0 0x4730
; The first 2,000 add to a `half`, which counts that far exactly, and all add 2 to its neighbour.
; OUT i16 0x67d0 0xd4c2
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %me = call spir_func i64 @_Z13get_global_idj(i32 0)
  %byte = trunc i64 %me to i8
  %at1 = getelementptr i8, ptr addrspace(1) %out, i64 1
  %at2 = getelementptr i8, ptr addrspace(1) %out, i64 2
  %at3 = getelementptr i8, ptr addrspace(1) %out, i64 3
  %first.byte = atomicrmw xchg ptr addrspace(1) %out, i8 %byte monotonic
  %second.byte = atomicrmw xchg ptr addrspace(1) %out, i8 0 monotonic
  %bytes = add i8 %first.byte, %second.byte
  atomicrmw add ptr addrspace(1) %at1, i8 %bytes monotonic
  store atomic i8 7, ptr addrspace(1) %at2 monotonic, align 1
  atomicrmw add ptr addrspace(1) %at3, i8 1 monotonic

  %short = trunc i64 %me to i16
  %at4 = getelementptr i8, ptr addrspace(1) %out, i64 4
  %at6 = getelementptr i8, ptr addrspace(1) %out, i64 6
  %first.short = atomicrmw xchg ptr addrspace(1) %at4, i16 %short monotonic
  %second.short = atomicrmw xchg ptr addrspace(1) %at4, i16 0 monotonic
  %shorts = add i16 %first.short, %second.short
  atomicrmw add ptr addrspace(1) %at6, i16 %shorts monotonic

  %at8 = getelementptr i8, ptr addrspace(1) %out, i64 8
  %at10 = getelementptr i8, ptr addrspace(1) %out, i64 10
  %counts.half = icmp ult i64 %me, 2000
  %half = select i1 %counts.half, half 1.0, half 0.0
  atomicrmw fadd ptr addrspace(1) %at8, half %half monotonic
  atomicrmw add ptr addrspace(1) %at10, i16 2 monotonic
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
