; Without a version of OpenCL C, a module still gets the builtins of 2.0 from a driver that goes by `OpSource`.
; GLOBAL-SIZE 4
; LOCAL-SIZE 4
; OUT i64 4 5 6 7
; CHECK OpSource OpenCL_C 300000
target triple = "spirv64-unknown-unknown"

declare spir_func i64 @_Z19get_local_linear_idv()
declare spir_func i64 @_Z23get_enqueued_local_sizej(i32)

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %id = call spir_func i64 @_Z19get_local_linear_idv()
  %size = call spir_func i64 @_Z23get_enqueued_local_sizej(i32 0)
  %sum = add i64 %id, %size
  %to = getelementptr i64, ptr addrspace(1) %out, i64 %id
  store i64 %sum, ptr addrspace(1) %to
  ret void
}

!spirv.Source = !{!0}
!opencl.ocl.version = !{!0}
!0 = !{i32 0, i32 0}
