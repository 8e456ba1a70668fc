; A weak reference that is only called or loaded stays an import.
; CHECK-COUNT 2: Import
@table = extern_weak addrspace(1) global [4 x i32]
declare extern_weak i32 @fallback(i32)

define i32 @wrapper() {
  %x = load i32, ptr addrspace(1) getelementptr (i32, ptr addrspace(1) @table, i64 2)
  %result = call i32 @fallback(i32 %x)
  ret i32 %result
}
