; A callee keeps an address if it stores it or returns it to a phi, and a weak one may be replaced by one that does.
define internal void @stores(ptr %node, ptr %head) {
  %slot = alloca ptr
  store ptr %node, ptr %slot
  %again = load ptr, ptr %slot
  store ptr %again, ptr %head
  ret void
}

define internal void @passes_on(ptr %node, ptr %head) {
  call void @stores(ptr %node, ptr %head)
  ret void
}

define internal ptr @returns(ptr %node) {
  ret ptr %node
}

define weak void @replaceable(ptr %node) {
  ret void
}

define void @turns(ptr %head, i1 %more) {
entry:
  br label %turn
turn:
  %last = phi ptr [ null, %entry ], [ %same, %turn ]
  %stored = alloca i32 ; ERROR unsupported: outlive the turn
  call void @passes_on(ptr %stored, ptr %head)
  %returned = alloca i32 ; ERROR unsupported: outlive the turn
  %same = call ptr @returns(ptr %returned)
  %unknown = alloca i32 ; ERROR unsupported: outlive the turn
  call void @replaceable(ptr %unknown)
  br i1 %more, label %turn, label %exit
exit:
  ret void
}
