; A phi has the same constant expression on both edges from a switch.
; IN i32 2
; OUT i32 20
@table = internal addrspace(2) constant [2 x i32] [i32 10, i32 20]

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %which = load i32, ptr addrspace(1) %in
  switch i32 %which, label %other [ i32 1, label %join
                                    i32 2, label %join ]
other:
  br label %join
join:
  %p = phi ptr addrspace(2) [ getelementptr (i8, ptr addrspace(2) @table, i64 4), %entry ],
                            [ getelementptr (i8, ptr addrspace(2) @table, i64 4), %entry ], [ @table, %other ]
  %value = load i32, ptr addrspace(2) %p
  store i32 %value, ptr addrspace(1) %out
  ret void
}
