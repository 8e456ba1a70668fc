; Other modules take space 0 for private. So what they share is that, or generic where this module needs more.
; CHECK-IR declare spir_func void @takes.own(i32*
; CHECK-IR declare spir_func void @takes.static(i32 addrspace(4)*
; CHECK-IR define spir_func i32 @exported(i32*
@count = internal global i32 0

declare spir_func void @takes.own(ptr)
declare spir_func void @takes.static(ptr)

define spir_func i32 @exported(ptr %p) {
  %own = alloca i32
  call spir_func void @takes.own(ptr %own)
  call spir_func void @takes.static(ptr @count)
  %value = load i32, ptr %p
  ret i32 %value
}
