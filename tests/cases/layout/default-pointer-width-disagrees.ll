; The layout has 64-bit pointers by default and the triple 32-bit ones, so this is 8 and 4 at once.
target datalayout = "e-i64:64" ; WARNING pointer-width: pointers have 32
target triple = "spir-unknown-unknown"
@n = addrspace(1) global i64 ptrtoint (ptr getelementptr (ptr, ptr null, i32 1) to i64) ; ERROR unsupported: size of a pointer
