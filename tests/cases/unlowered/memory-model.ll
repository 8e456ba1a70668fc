; The metadata asks for Vulkan's memory model.
target triple = "spirv64-unknown-unknown"

@first = addrspace(1) global i32 1
@second = addrspace(1) global i32 2

!spirv.MemoryModel = !{!0} ; ERROR unsupported: physical addressing
!0 = !{i32 2, i32 3}
