; The null pointer of SPIR-V is not known to have these bits.
target datalayout = "e-po3:64:64-i64:64" ; ERROR unsupported: null
define spir_kernel void @test() {
  ret void
}
