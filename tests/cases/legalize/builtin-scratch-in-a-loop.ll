; A variable that only a builtin sees may be in a loop, though the builtin's result is kept.
; IN f32 12
; OUT f32 0.75
target triple = "spirv64-unknown-unknown"

declare spir_func float @_Z5frexpfPi(float, ptr)

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
entry:
  %first = load float, ptr addrspace(1) %in
  br label %loop
loop:
  %x = phi float [ %first, %entry ], [ %fraction, %loop ]
  %exponent = alloca i32
  %fraction = call spir_func float @_Z5frexpfPi(float %x, ptr %exponent)
  %more = fcmp one float %x, %fraction
  br i1 %more, label %loop, label %end
end:
  store float %fraction, ptr addrspace(1) %out
  ret void
}
