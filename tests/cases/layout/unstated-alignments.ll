; An access or a copy may assume only the layout's alignment, and a variable must have at least that.
; CHECK-IR global { i32, i32, i32, i32 } zeroinitializer, align 16
; CHECK-IR byval(i64) align 4
; CHECK-IR alloca { i32, i32, i32, i32 }, align 16
; CHECK-IR alloca double, align 8
; CHECK-IR load i64, {{.*}}, align 4
; CHECK-IR load [2 x double], {{.*}}, align 4
; CHECK-IR store [2 x double] {{.*}}, align 4
; CHECK-IR load {{.*}}%pointers, align 2
target datalayout = "e-p:64:16-f64:32-a:128"
target triple = "spirv64-unknown-unknown"

@quad = addrspace(1) global { i32, i32, i32, i32 } zeroinitializer

define void @accesses(ptr byval(i64) %number, ptr %pair, ptr %pointers) {
  %quad = alloca { i32, i32, i32, i32 }
  %real = alloca double
  %n = load i64, ptr %number
  %v = load [2 x double], ptr %pair
  store [2 x double] %v, ptr %pair
  %p = load ptr, ptr %pointers
  ret void
}
