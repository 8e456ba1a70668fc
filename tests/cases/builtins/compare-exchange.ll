; A failure leaves the old value where the expected one was, so a second try succeeds. The orders are run-time values.
; IN i32 5 0
; OUT i32 9 0 0 1
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %expected = alloca i32
  %slot = addrspacecast ptr %expected to ptr addrspace(4)
  %atom = addrspacecast ptr addrspace(1) %out to ptr addrspace(4)
  %success = load i32, ptr addrspace(1) %in
  %failure.at = getelementptr i32, ptr addrspace(1) %in, i64 1
  %failure = load i32, ptr addrspace(1) %failure.at
  store i32 3, ptr %expected
  %first = call spir_func i1 @_Z39atomic_compare_exchange_strong_explicitPU3AS4VU7_AtomiciPU3AS4ii12memory_orderS4_(ptr addrspace(4) %atom, ptr addrspace(4) %slot, i32 8, i32 %success, i32 %failure)
  %seen = load i32, ptr %expected
  %second = call spir_func i1 @_Z39atomic_compare_exchange_strong_explicitPU3AS4VU7_AtomiciPU3AS4ii12memory_orderS4_(ptr addrspace(4) %atom, ptr addrspace(4) %slot, i32 9, i32 %success, i32 %failure)
  %first.word = zext i1 %first to i32
  %second.word = zext i1 %second to i32
  %first.at = getelementptr i32, ptr addrspace(1) %out, i64 1
  %seen.at = getelementptr i32, ptr addrspace(1) %out, i64 2
  %second.at = getelementptr i32, ptr addrspace(1) %out, i64 3
  store i32 %first.word, ptr addrspace(1) %first.at
  store i32 %seen, ptr addrspace(1) %seen.at
  store i32 %second.word, ptr addrspace(1) %second.at
  ret void
}

declare spir_func i1 @_Z39atomic_compare_exchange_strong_explicitPU3AS4VU7_AtomiciPU3AS4ii12memory_orderS4_(ptr addrspace(4), ptr addrspace(4), i32, i32, i32)
