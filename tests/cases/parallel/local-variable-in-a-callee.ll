; PoCL gives a callee its own copy of a local variable, unless it is asked to inline all the way there.
; CHECK %put = OpFunction %void Inline
; CHECK %relay = OpFunction %void Inline
; CHECK %test = OpFunction %void None
; IN i32 5
; OUT i32 5
@shared = internal addrspace(3) global i32 undef

define internal spir_func void @put(i32 %value) {
  store i32 %value, ptr addrspace(3) @shared
  ret void
}

define internal spir_func void @relay(i32 %value) noinline {
  call spir_func void @put(i32 %value)
  ret void
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  store volatile i32 1, ptr addrspace(3) @shared
  %value = load i32, ptr addrspace(1) %in
  call spir_func void @relay(i32 %value)
  %seen = load volatile i32, ptr addrspace(3) @shared
  store i32 %seen, ptr addrspace(1) %out
  ret void
}
