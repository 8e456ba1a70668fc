; An `invoke` becomes a call, so it keeps the rules of one.
target triple = "spirv64-unknown-unknown"

declare void @f()
declare i32 @personality(...)

define spir_kernel void @test() personality ptr @personality {
  invoke void @f(token none) to label %done unwind label %handler ; ERROR type: cannot take an argument of type `token`
done:
  ret void
handler:
  %caught = landingpad { ptr, i32 } cleanup
  ret void
}
