; A byte type is the integer of its width, and can also hold a pointer. The other words are hints, or atomics on floats.
; IN i32 7 9
; OUT i32 9 0x40400000 0x00030003 0xc0400000
target triple = "spirv64-unknown-unknown"

define internal spir_func b32 @second(b64 %held) nooutline noipa denormal_fpenv(preservesign|ieee, float: dynamic) prefalign(16) {
  %pointer = bitcast b64 %held to ptr addrspace(1)
  %next = getelementptr b8, ptr addrspace(1) %pointer, i64 4
  %bytes = load b32, ptr addrspace(1) %next, align 4
  ret b32 %bytes
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) flatten {
  %held = bitcast ptr addrspace(1) %in to b64
  %bytes = call spir_func b32 @second(b64 %held)
  %number = bitcast b32 %bytes to i32
  store i32 %number, ptr addrspace(1) %out, align 4
  %largest = getelementptr i32, ptr addrspace(1) %out, i64 1
  %real = uitofp nnan nneg i32 3 to float
  %first = atomicrmw fmaximumnum ptr addrspace(1) %largest, float %real monotonic, align 4
  %again = atomicrmw fmaximumnum ptr addrspace(1) %largest, float +qnan monotonic, align 4
  %halves = getelementptr i32, ptr addrspace(1) %out, i64 2
  store <2 x b16> splat (b16 3), ptr addrspace(1) %halves, align 4
  %least = getelementptr i32, ptr addrspace(1) %out, i64 3
  %last = atomicrmw fminimumnum ptr addrspace(1) %least, float -0x1.8p+1 monotonic, align 4
  ret void
}
