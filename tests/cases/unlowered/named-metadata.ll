; Named metadata of SPIR-V that pointee does not know.
target triple = "spirv64-unknown-unknown"

@first = addrspace(1) global i32 1
@second = addrspace(1) global i32 2

!spirv.Novel = !{!0} ; ERROR unsupported: !spirv.Novel
!0 = !{i32 1}
