; Invokes with a `byval` argument and a result for a phi share a handler, which goes with all that it imports.
; IN i32 3
; OUT i32 7
; CHECK-NOT Import
target triple = "spirv64-unknown-unknown"

@_ZTIi = external addrspace(1) constant ptr
declare i32 @__gxx_personality_v0(...)
declare spir_func ptr @__cxa_begin_catch(ptr)

define internal spir_func i32 @bumped(ptr byval(i32) %x) {
  %old = load i32, ptr %x
  %new = add i32 %old, 1
  store i32 %new, ptr %x
  ret i32 %new
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) personality ptr @__gxx_personality_v0 {
entry:
  %slot = alloca i32
  %x = load i32, ptr addrspace(1) %in
  store i32 %x, ptr %slot
  %first = invoke spir_func i32 @bumped(ptr byval(i32) %slot) to label %second unwind label %handler
second:
  %again = invoke spir_func i32 @bumped(ptr byval(i32) %slot) to label %done unwind label %handler
handler:
  %stage = phi i32 [ 100, %entry ], [ 200, %second ]
  %thrown = landingpad { ptr, i32 } catch ptr addrspace(1) @_ZTIi
  %object = extractvalue { ptr, i32 } %thrown, 0
  %caught = call spir_func ptr @__cxa_begin_catch(ptr %object)
  %is.first = icmp eq i32 %stage, 100
  br i1 %is.first, label %done, label %pass.on
pass.on:
  resume { ptr, i32 } %thrown
done:
  %result = phi i32 [ %again, %second ], [ %stage, %handler ]
  %sum = add i32 %result, %x
  store i32 %sum, ptr addrspace(1) %out
  ret void
}
