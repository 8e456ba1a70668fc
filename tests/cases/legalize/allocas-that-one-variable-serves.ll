; An alloca in a loop needs no extension if it is only borrowed, or is freed before its next turn.
; FLAGS --ext -all
declare i32 @borrow(ptr captures(none))
declare i32 @look(ptr) memory(argmem: read)
declare void @keep(ptr)

define void @turns(i1 %again) {
entry:
  br label %turn
turn:
  %carried = phi i32 [ 0, %entry ], [ %result, %turn ]
  %borrowed = alloca i32
  %result = call i32 @borrow(ptr %borrowed)
  %read = alloca i32
  call i32 @look(ptr %read)
  %ended = alloca i32
  call void @llvm.lifetime.start.p0(ptr %ended)
  call void @keep(ptr %ended)
  call void @llvm.lifetime.end.p0(ptr %ended)
  br i1 %again, label %turn, label %scoped
scoped:
  %mark = call ptr @llvm.stacksave.p0()
  %restored = alloca i32
  call void @keep(ptr %restored)
  call void @llvm.stackrestore.p0(ptr %mark)
  br i1 %again, label %scoped, label %end
end:
  ret void
}
