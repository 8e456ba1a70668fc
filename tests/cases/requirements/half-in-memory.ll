; `half` that is only pointed to needs no arithmetic.
; CHECK OpCapability Float16Buffer
; CHECK-NOT OpCapability Float16{{$}}
declare float @_Z10vload_halfmPU3AS1KDh(i64, ptr addrspace(1))

define float @load(ptr addrspace(1) %in) {
  %value = call float @_Z10vload_halfmPU3AS1KDh(i64 0, ptr addrspace(1) %in)
  ret float %value
}
