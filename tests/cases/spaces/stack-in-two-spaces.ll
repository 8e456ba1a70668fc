; Space 0 cannot be both private and generic.
define void @f() {
  %slot = alloca i8, addrspace(4)
  ret void
}

define void @g() {
  %slot = alloca i8 ; ERROR unsupported: this `alloca` is elsewhere
  ret void
}
