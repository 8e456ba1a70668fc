; Where the data layout and the triple disagree, pointers are as wide as the triple says.
; WARNING pointer-width: pointers have 64 bits
; CHECK OpMemoryModel Physical64
target datalayout = "e-p:32:32-i64:64"
target triple = "spirv64-unknown-unknown"

@pointer = addrspace(1) global ptr addrspace(1) null
