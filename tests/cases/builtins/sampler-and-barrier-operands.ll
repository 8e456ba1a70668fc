; OpenCL's bits and enumerants become those of SPIR-V.
; CHECK OpConstantSampler {{\S+}} Clamp 1 Linear
; CHECK OpControlBarrier {{\S+_2 \S+_2 \S+_784}}
; CHECK OpControlBarrier {{\S+_3 \S+_1 \S+_272}}
; CHECK OpMemoryBarrier {{\S+_2 \S+_514}}
define spir_func target("spirv.Sampler") @operands() {
  call spir_func void @_Z7barrierj(i32 3)
  call spir_func void @_Z17sub_group_barrierj12memory_scope(i32 1, i32 2)
  call spir_func void @_Z14read_mem_fencej(i32 2)
  %sampler = call spir_func target("spirv.Sampler") @__translate_sampler_initializer(i32 37)
  ret target("spirv.Sampler") %sampler
}

declare spir_func void @_Z7barrierj(i32)
declare spir_func void @_Z17sub_group_barrierj12memory_scope(i32, i32)
declare spir_func void @_Z14read_mem_fencej(i32)
declare spir_func target("spirv.Sampler") @__translate_sampler_initializer(i32)
