; An image is not memory, even where its type is a pointer.
define spir_kernel void @test(ptr addrspace(1) %image) {
  %width = call spir_func i32 @_Z15get_image_width14ocl_image2d_ro(ptr addrspace(1) %image)
  store i32 %width, ptr addrspace(1) %image ; ERROR unsupported: is used as an address
  ret void
}

declare spir_func i32 @_Z15get_image_width14ocl_image2d_ro(ptr addrspace(1))
