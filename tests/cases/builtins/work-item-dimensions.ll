; A dimension past the third has id 0 and size 1, whether or not it is constant.
; IN i32 7 2
; OUT i64 0 1 1 0 1
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %beyond = load i32, ptr addrspace(1) %in, align 4
  %last.at = getelementptr i8, ptr addrspace(1) %in, i64 4
  %last = load i32, ptr addrspace(1) %last.at, align 4
  %id = call spir_func i64 @_Z13get_global_idj(i32 %beyond)
  store i64 %id, ptr addrspace(1) %out, align 4
  %size = call spir_func i64 @_Z15get_global_sizej(i32 %beyond)
  %size.at = getelementptr i8, ptr addrspace(1) %out, i64 8
  store i64 %size, ptr addrspace(1) %size.at, align 4
  %groups = call spir_func i64 @_Z14get_num_groupsj(i32 %last)
  %groups.at = getelementptr i8, ptr addrspace(1) %out, i64 16
  store i64 %groups, ptr addrspace(1) %groups.at, align 4
  %local = call spir_func i64 @_Z12get_local_idj(i32 3)
  %local.at = getelementptr i8, ptr addrspace(1) %out, i64 24
  store i64 %local, ptr addrspace(1) %local.at, align 4
  %items = call spir_func i64 @_Z14get_local_sizej(i32 9)
  %items.at = getelementptr i8, ptr addrspace(1) %out, i64 32
  store i64 %items, ptr addrspace(1) %items.at, align 4
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func i64 @_Z15get_global_sizej(i32)
declare spir_func i64 @_Z14get_num_groupsj(i32)
declare spir_func i64 @_Z12get_local_idj(i32)
declare spir_func i64 @_Z14get_local_sizej(i32)
