; What SPIR-V cannot express is an error at its line, and one run reports all of them.
@fixed = addrspace(2) constant i32 1
@"a\00b" = addrspace(1) global i32 0 ; ERROR invalid: NUL
@input = addrspace(7) global i32 0 ; ERROR unsupported: cannot have an initializer

define void @writes_constant() {
  store i32 2, ptr addrspace(2) @fixed ; ERROR unsupported: read-only
  ret void
}

define spir_kernel void @empty_group() !reqd_work_group_size !0 { ; ERROR unsupported: work-group size is 0
  ret void
}

define void @odd_space(ptr addrspace(77) %pointer) { ; ERROR unsupported: address space 77
  ret void
}

define void @odd_type(target("spirv.Nothing") %thing) { ; ERROR unsupported: spirv.Nothing
  ret void
}

define void @cube(target("spirv.Image", void, 3, 0, 0, 0, 0, 0, 0) %image) { ; ERROR unsupported: only shaders
  ret void
}

define void @storage(target("spirv.Image", void, 1, 0, 0, 1, 2, 0, 0) %image) { ; ERROR unsupported: has no type
  ret void
}

define void @scope(target("spirv.CooperativeMatrixKHR", float, 4, 8, 8, 2) %matrix) { ; ERROR unsupported: has no type
  ret void
}

define void @both(ptr %pointer) !spirv.ParameterDecorations !{!1} { ; ERROR unsupported: Aliased cannot apply
  ret void
}

!1 = !{!{i32 19}, !{i32 20}}
!0 = !{i32 0, i32 1, i32 1}
