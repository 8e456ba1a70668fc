; An alloca that must be new in each turn is refused, however its address is kept.
declare void @keep(ptr)
declare ptr @__to_private(ptr addrspace(4))

define void @turns(i1 %again, ptr %list, <2 x ptr> %places) {
entry:
  br label %turn
turn:
  %earlier = phi ptr [ null, %entry ], [ %checked, %turn ]
  %cast = alloca i32 ; ERROR unsupported: may outlive the turn
  %generic = addrspacecast ptr %cast to ptr addrspace(4)
  %checked = call ptr @__to_private(ptr addrspace(4) %generic)
  %scattered = alloca i32 ; ERROR unsupported: may outlive the turn
  %lanes = insertelement <2 x ptr> zeroinitializer, ptr %scattered, i32 0
  call void @llvm.masked.scatter.v2p0.v2p0(<2 x ptr> %lanes, <2 x ptr> %places, <2 x i1> <i1 true, i1 false>)
  %before = alloca i32 ; ERROR unsupported: may outlive the turn
  call void @keep(ptr %before)
  %mark = call ptr @llvm.stacksave.p0()
  call void @llvm.stackrestore.p0(ptr %mark)
  br i1 %again, label %turn, label %end
end:
  ret void
}
