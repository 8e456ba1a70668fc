; A layout that no device has is one error, however many definitions there are.
; ERROR unsupported: big-endian
target datalayout = "E-i64:64"

@first = addrspace(1) global i32 1
@second = addrspace(1) global i32 2
