; An initializer in local memory that no code can see is left out.
; CHECK-COUNT 2: {{OpVariable .* Workgroup$}}
target triple = "spirv64-unknown-unknown"

@unused = addrspace(3) constant i32 3
@written = internal addrspace(3) global [2 x i32] zeroinitializer

define spir_kernel void @test(i64 %at) {
  %to = getelementptr i32, ptr addrspace(3) @written, i64 %at
  store i32 1, ptr addrspace(3) %to
  ret void
}
