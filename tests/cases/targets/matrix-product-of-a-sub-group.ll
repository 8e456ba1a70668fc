; A sub-group multiplies matrices with the instruction that Triton uses for every dot product.
; CHECK OpExtension "SPV_INTEL_subgroup_matrix_multiply_accumulate"
; CHECK %r = OpSubgroupMatrixMultiplyAccumulateINTEL %v8float %uint_16 %a %b %c MatrixAPackedFloat16INTEL|MatrixBPackedFloat16INTEL
target triple = "spir64-unknown-unknown"

define spir_kernel void @product(ptr addrspace(1) %left, ptr addrspace(1) %right, ptr addrspace(1) %sum) {
  %a = load <8 x i16>, ptr addrspace(1) %left, align 16
  %b = load <8 x i32>, ptr addrspace(1) %right, align 32
  %c = load <8 x float>, ptr addrspace(1) %sum, align 32
  %r = call spir_func <8 x float> @_Z45__spirv_SubgroupMatrixMultiplyAccumulateINTELiDv8_sDv8_iDv8_fi(i32 16, <8 x i16> %a, <8 x i32> %b, <8 x float> %c, i32 3072)
  store <8 x float> %r, ptr addrspace(1) %sum, align 32
  ret void
}

declare spir_func <8 x float> @_Z45__spirv_SubgroupMatrixMultiplyAccumulateINTELiDv8_sDv8_iDv8_fi(i32, <8 x i16>, <8 x i32>, <8 x float>, i32)
