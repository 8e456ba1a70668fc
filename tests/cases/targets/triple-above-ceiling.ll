; FLAGS --spirv-version 1.1
; ERROR target: the triple asks for SPIR-V 1.2
target triple = "spirv64v1.2-unknown-unknown"

@x = addrspace(1) global i32 0
