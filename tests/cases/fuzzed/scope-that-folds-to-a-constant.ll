; A scope that is not written as a constant is not checked, so it must not become one.
; CHECK OpCopyObject
; CHECK OpGroupNonUniformElect
declare i1 @__spirv_GroupNonUniformElect(i32)

define i1 @elect() {
  %scope = freeze i32 0
  %elected = call i1 @__spirv_GroupNonUniformElect(i32 %scope)
  ret i1 %elected
}
