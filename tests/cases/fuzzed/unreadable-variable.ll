; Only a shader's images and buffers can be `NonReadable`.
; CHECK-NOT NonReadable
@sink = addrspace(1) global i32 0, !spirv.Decorations !{!{i32 25}} ; WARNING ignored-decoration: NonReadable
