; What a header states that is no hint, and that SPIR-V lacks.
target triple = "spirv64-unknown-unknown"

@early = addrspace(1) global ptr null, section ".init_array.100" ; ERROR unsupported: does not run
@tagged = addrspace(1) global i32 0, !spirv.ParameterDecorations !{} ; ERROR unsupported: !spirv.ParameterDecorations

declare i32 @setjmp(ptr) #0 ; ERROR unsupported: `returns_twice`

define void @bare() naked { ; ERROR unsupported: `naked`
  ret void
}

define void @coroutine() presplitcoroutine { ; ERROR unsupported: `presplitcoroutine`
  ret void
}

define void @in_place(ptr inalloca(i32) %p) { ; ERROR unsupported: `inalloca`
  ret void
}

define void @ahead(ptr preallocated(i32) %p) { ; ERROR unsupported: `preallocated`
  ret void
}

define void @before() prefix i32 1 { ; ERROR unsupported: `prefix`
  ret void
}

define void @first() prologue i8 144 { ; ERROR unsupported: `prologue`
  ret void
}

define ptx_kernel void @cuda() { ; ERROR unsupported: calling convention
  ret void
}

define amdgpu_kernel void @hip() { ; ERROR unsupported: calling convention
  ret void
}

define cc 1000 void @numbered() { ; ERROR unsupported: calling convention
  ret void
}

define void @novel() !spirv.Novel !{} { ; ERROR unsupported: !spirv.Novel
  ret void
}

attributes #0 = { returns_twice }
