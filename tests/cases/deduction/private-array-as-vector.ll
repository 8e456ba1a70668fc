; An array of the function is filled by index and read whole. Bytes and doubles are lanes too.
; CASTS 0
; CHECK vstoren
; CHECK vloadn
; IN i8 2 7 8 9 10
; OUT f64 7 8 -1 10
target triple = "spirv64-unknown-unknown"

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) !kernel_arg_base_type !{!"char*", !"double*"} {
  %own = alloca [4 x double], align 8
  %index = load i8, ptr addrspace(1) %in, align 1
  %from = getelementptr i8, ptr addrspace(1) %in, i64 1
  %bytes = load <4 x i8>, ptr addrspace(1) %from, align 1
  %numbers = uitofp <4 x i8> %bytes to <4 x double>
  store <4 x double> %numbers, ptr %own, align 8
  %element = getelementptr [4 x double], ptr %own, i64 0, i8 %index
  store double -1.0, ptr %element, align 8
  %all = load <4 x double>, ptr %own, align 8
  store <4 x double> %all, ptr addrspace(1) %out, align 8
  ret void
}
