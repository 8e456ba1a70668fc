; A pointer that is made from a number gets a pointee, however deep it lies.
; CHECK ConvertUToPtr
@ports = addrspace(1) global [1 x { ptr addrspace(1), i32 }] [{ ptr addrspace(1), i32 } { ptr addrspace(1) inttoptr (i64 64 to ptr addrspace(1)), i32 1 }]
@port = addrspace(1) global ptr addrspace(1) inttoptr (i64 32 to ptr addrspace(1))
