target datalayout = "e-ve-i64:64" ; ERROR unsupported: as their elements
define spir_kernel void @test() {
  ret void
}
