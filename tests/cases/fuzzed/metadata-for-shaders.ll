; These belong to shaders, though their capabilities do not imply `Shader`.
@bound = addrspace(1) global i32 0, !spirv.Decorations !{!{i32 5400}} ; ERROR unsupported: only shaders

define spir_kernel void @quads() { ; ERROR unsupported: only shaders
  ret void
}

define void @tile(target("spirv.Image", float, 4173, 0, 0, 0, 0, 0, 0) %image) { ; ERROR unsupported: only shaders
  ret void
}

!spirv.ExecutionMode = !{!0}
!0 = !{ptr @quads, i32 5089}
