; With no triple, a global struct has several pointer fields. Those with one pointee share one pointer type.
; CASTS 0
; CHECK OpMemoryModel Physical64 OpenCL
; CHECK-COUNT 1: OpTypeStruct
; CHECK-NOT OpTypeInt 8
@low = addrspace(1) global i32 1
@high = addrspace(1) global i32 9
@scale = addrspace(1) global float 2.0
@table = addrspace(1) global { ptr addrspace(1), ptr addrspace(1), ptr addrspace(1) } { ptr addrspace(1) @low, ptr addrspace(1) @scale, ptr addrspace(1) @high }
