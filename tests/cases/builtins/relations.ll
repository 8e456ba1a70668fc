; True is 1 in a scalar and -1 in a lane, and `any` and `all` look at top bits alone.
; IN f32 nan 1
; IN i32 1 -1
; OUT i32 1 1 0 1 0 0 -1 0
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %nan = load float, ptr addrspace(1) %in, align 4
  %floats = load <2 x float>, ptr addrspace(1) %in, align 4
  %one.at = getelementptr i8, ptr addrspace(1) %in, i64 8
  %one = load i32, ptr addrspace(1) %one.at, align 4
  %ints.at = getelementptr i8, ptr addrspace(1) %in, i64 8
  %ints = load <2 x i32>, ptr addrspace(1) %ints.at, align 4
  %is = call spir_func i32 @_Z5isnanf(float %nan)
  store i32 %is, ptr addrspace(1) %out, align 4
  %differs = call spir_func i32 @_Z10isnotequalff(float %nan, float %nan)
  %differs.at = getelementptr i8, ptr addrspace(1) %out, i64 4
  store i32 %differs, ptr addrspace(1) %differs.at, align 4
  %apart = call spir_func i32 @_Z13islessgreaterff(float %nan, float 1.0)
  %apart.at = getelementptr i8, ptr addrspace(1) %out, i64 8
  store i32 %apart, ptr addrspace(1) %apart.at, align 4
  %any = call spir_func i32 @_Z3anyDv2_i(<2 x i32> %ints)
  %any.at = getelementptr i8, ptr addrspace(1) %out, i64 12
  store i32 %any, ptr addrspace(1) %any.at, align 4
  %all = call spir_func i32 @_Z3allDv2_i(<2 x i32> %ints)
  %all.at = getelementptr i8, ptr addrspace(1) %out, i64 16
  store i32 %all, ptr addrspace(1) %all.at, align 4
  %scalar = call spir_func i32 @_Z3anyi(i32 %one)
  %scalar.at = getelementptr i8, ptr addrspace(1) %out, i64 20
  store i32 %scalar, ptr addrspace(1) %scalar.at, align 4
  %lanes = call spir_func <2 x i32> @_Z5isnanDv2_f(<2 x float> %floats)
  %lanes.at = getelementptr i8, ptr addrspace(1) %out, i64 24
  store <2 x i32> %lanes, ptr addrspace(1) %lanes.at, align 4
  ret void
}

declare spir_func i32 @_Z5isnanf(float)
declare spir_func i32 @_Z10isnotequalff(float, float)
declare spir_func i32 @_Z13islessgreaterff(float, float)
declare spir_func i32 @_Z3anyDv2_i(<2 x i32>)
declare spir_func i32 @_Z3allDv2_i(<2 x i32>)
declare spir_func i32 @_Z3anyi(i32)
declare spir_func <2 x i32> @_Z5isnanDv2_f(<2 x float>)
