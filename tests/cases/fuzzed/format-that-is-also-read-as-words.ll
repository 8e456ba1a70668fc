; The format of printf points to bytes, whatever else is read through it.
; CASTS 1
; CHECK printf
declare i32 @printf(ptr addrspace(2), ...)

define void @show(ptr addrspace(2) %format) {
  %first = load i32, ptr addrspace(2) %format
  %next = getelementptr i32, ptr addrspace(2) %format, i64 1
  %second = load i32, ptr addrspace(2) %next
  call i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) %format, i32 %first, i32 %second)
  ret void
}
