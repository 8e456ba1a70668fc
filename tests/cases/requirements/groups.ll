; The grammar names an extension for this capability, which SPIR-V 1.0 has without it.
; FLAGS --ext -all
; CHECK OpCapability Groups
; CHECK-NOT OpExtension
declare i32 @_Z21work_group_reduce_addi(i32)

define i32 @sum(i32 %x) {
  %sum = call i32 @_Z21work_group_reduce_addi(i32 %x)
  ret i32 %sum
}
