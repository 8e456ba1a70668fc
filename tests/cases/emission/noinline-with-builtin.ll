; Intel's CPU runtime gives wrong ids to a function that it may not inline.
; CHECK %id = OpFunction %ulong None
; CHECK %caller = OpFunction %ulong None
; CHECK %plain = OpFunction %void DontInline
declare i64 @_Z13get_global_idj(i32)

define i64 @id() noinline {
  %x = call i64 @_Z13get_global_idj(i32 0)
  ret i64 %x
}

define i64 @caller() noinline {
  %x = call i64 @id()
  ret i64 %x
}

define void @plain() noinline {
  ret void
}
