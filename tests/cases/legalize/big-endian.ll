; A layout that no device has is one error, however many definitions there are.
target datalayout = "E-i64:64" ; ERROR unsupported: big-endian

@first = addrspace(1) global i32 1
@second = addrspace(1) global i32 2
