; Work items contend for floats of each width, by the extensions' instructions and by loops. Every sum is exact.
; FLAGS
; FLAGS --ext +SPV_EXT_shader_atomic_float_add,+SPV_EXT_shader_atomic_float_min_max
; GLOBAL-SIZE 65536
; LOCAL-SIZE 64
; OUT f64 16384 -65536 -100 65435
; OUT f32 65536 -32768 -100 65435 -100 65435 65536 131072
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %me = call spir_func i64 @_Z13get_global_idj(i32 0)
  %around = sub i64 %me, 100
  %double = sitofp i64 %around to double
  %float = sitofp i64 %around to float
  atomicrmw fadd ptr addrspace(1) %out, double 0.25 monotonic
  %at8 = getelementptr i8, ptr addrspace(1) %out, i64 8
  atomicrmw fsub ptr addrspace(1) %at8, double 1.0 monotonic
  %at16 = getelementptr i8, ptr addrspace(1) %out, i64 16
  atomicrmw fmin ptr addrspace(1) %at16, double %double monotonic
  %at24 = getelementptr i8, ptr addrspace(1) %out, i64 24
  atomicrmw fmaximum ptr addrspace(1) %at24, double %double monotonic
  %at32 = getelementptr i8, ptr addrspace(1) %out, i64 32
  atomicrmw fadd ptr addrspace(1) %at32, float 1.0 monotonic
  %at36 = getelementptr i8, ptr addrspace(1) %out, i64 36
  atomicrmw fsub ptr addrspace(1) %at36, float 0.5 monotonic
  %at40 = getelementptr i8, ptr addrspace(1) %out, i64 40
  atomicrmw fmin ptr addrspace(1) %at40, float %float monotonic
  %at44 = getelementptr i8, ptr addrspace(1) %out, i64 44
  atomicrmw fmax ptr addrspace(1) %at44, float %float monotonic
  %at48 = getelementptr i8, ptr addrspace(1) %out, i64 48
  atomicrmw fminimum ptr addrspace(1) %at48, float %float monotonic
  %at52 = getelementptr i8, ptr addrspace(1) %out, i64 52
  atomicrmw fmaximum ptr addrspace(1) %at52, float %float monotonic
  %at56 = getelementptr i8, ptr addrspace(1) %out, i64 56
  atomicrmw fadd ptr addrspace(1) %at56, <2 x float> <float 1.0, float 2.0> monotonic, align 8
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
