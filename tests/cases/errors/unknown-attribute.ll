; An attribute that pointee does not know may have a meaning.
define spir_kernel void @test() #0 {
  ret void
}

attributes #0 = { nounwind shiny(2, (3)) } ; ERROR syntax: `--hint-attribute shiny`
