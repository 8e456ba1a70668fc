; A prefetch counts elements, so its pointer keeps their type whatever else it points to.
; CHECK OpBitcast
; CHECK prefetch
declare void @_Z8prefetchPU3AS1Kfm(ptr addrspace(1), i64)

define void @warm(ptr addrspace(1) byval({ i64, i64 }) %pair) {
  call void @_Z8prefetchPU3AS1Kfm(ptr addrspace(1) %pair, i64 4)
  ret void
}
