; Overloads for a class, an enum or other numbers are imports, also where a builtin could take the same LLVM types.
; CHECK-COUNT 6: Import
; CHECK-NOT OpAtomic
; CHECK-NOT Barrier
target triple = "spirv64-unknown-unknown"

declare spir_func void @_Z7barrierRU3AS44Team(ptr addrspace(4))
declare spir_func void @_Z7barrier5Phase(i32)
declare spir_func i32 @_Z10atomic_addPU3AS47Counteri(ptr addrspace(4), i32)
declare spir_func float @_Z3sini(i32)
declare spir_func i64 @_Z13get_global_idv()
declare spir_func void @_Z5clampPU3AS4f(ptr addrspace(4))

define spir_func ptr @meet(ptr addrspace(4) %team) {
  call spir_func void @_Z7barrierRU3AS44Team(ptr addrspace(4) %team)
  call spir_func void @_Z7barrier5Phase(i32 1)
  %old = call spir_func i32 @_Z10atomic_addPU3AS47Counteri(ptr addrspace(4) %team, i32 1)
  %sine = call spir_func float @_Z3sini(i32 %old)
  %id = call spir_func i64 @_Z13get_global_idv()
  ret ptr @_Z5clampPU3AS4f
}
