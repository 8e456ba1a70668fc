; The `noinline` that only accompanies `optnone` is dropped with it; one that stands alone is kept.
; CHECK-COUNT 1: DontInline
; CHECK %kept = OpFunction %void DontInline
define spir_func void @unoptimised() noinline optnone {
  ret void
}

define spir_func void @kept() noinline {
  ret void
}
