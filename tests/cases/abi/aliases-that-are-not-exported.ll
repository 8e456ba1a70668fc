; A variable has one name, and none for a part of it.
; CHECK-COUNT 1: LinkageAttributes
@counts = addrspace(1) global [2 x i32] zeroinitializer
@same = alias i32, ptr addrspace(1) @counts ; WARNING unexported-alias: `@same`
@second = alias i32, ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @counts, i64 1) ; WARNING unexported-alias: `@second`
@quiet = internal alias i32, ptr addrspace(1) @counts
