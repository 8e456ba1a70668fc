; What a kernel cannot do is an error at its line, with a way out.
; FLAGS --ext=-SPV_INTEL_variable_length_array
target triple = "spirv64-unknown-unknown"

@truncated = addrspace(1) global i24 ptrtoint (ptr addrspace(1) @truncated to i24) ; ERROR unsupported: when a kernel runs

declare void @keep(ptr)
declare void @variadic(i32, ...)

define void @foreign() {
  call void asm sideeffect "nop", ""() ; ERROR unsupported: inline assembly
  ret void
}

define void @calls() {
  call void (i32, ...) @variadic(i32 1, i32 2) ; ERROR unsupported: variable arguments
  ret void
}

define void @private_address() {
  ret void
}

define void @allocas(i32 %n, i1 %more) {
entry:
  %dynamic = alloca i32, i32 %n ; ERROR unsupported: not a constant
  store i32 0, ptr %dynamic
  br label %loop
loop:
  %node = alloca i32 ; ERROR unsupported: outlive the turn
  call void @keep(ptr %node)
  br i1 %more, label %loop, label %end
end:
  ret void
}

define void @atomics(ptr addrspace(1) %p) {
  %wide = atomicrmw add ptr addrspace(1) %p, i128 1 monotonic ; ERROR unsupported: no atomics on `i128`
  %loose = atomicrmw add ptr addrspace(1) %p, i64 1 monotonic, align 4 ; ERROR unsupported: aligned to less
  ret void
}
