; y = a * x + y, for the first `count` elements. It is this OpenCL C, in the IR that an optimising front end leaves:
;
;   kernel void saxpy(float a, global const float *x, global float *y, uint count) {
;     size_t i = get_global_id(0);
;     if (i < count) y[i] += a * x[i];
;   }
target triple = "spirv64-unknown-unknown"

define spir_kernel void @saxpy(float %a, ptr addrspace(1) %x, ptr addrspace(1) %y, i32 %count) {
entry:
  %i = call spir_func i64 @_Z13get_global_idj(i32 0)
  %end = zext i32 %count to i64
  %is.inside = icmp ult i64 %i, %end
  br i1 %is.inside, label %update, label %done

update:
  %x.at = getelementptr inbounds float, ptr addrspace(1) %x, i64 %i
  %y.at = getelementptr inbounds float, ptr addrspace(1) %y, i64 %i
  %x.i = load float, ptr addrspace(1) %x.at, align 4
  %y.i = load float, ptr addrspace(1) %y.at, align 4
  %sum = call float @llvm.fmuladd.f32(float %a, float %x.i, float %y.i)
  store float %sum, ptr addrspace(1) %y.at, align 4
  br label %done

done:
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
declare float @llvm.fmuladd.f32(float, float, float)
