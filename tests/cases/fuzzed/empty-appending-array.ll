; An empty array is stored as something else, which cannot have this linkage.
; CHECK LinkageAttributes "list" Export
@list = appending addrspace(1) global [0 x i32] zeroinitializer
