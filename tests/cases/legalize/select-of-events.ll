; `OpSelect` takes no opaque type, so a branch chooses.
; CHECK OpPhi
; CHECK-NOT OpSelect {{.*}} %a %b
target triple = "spirv64-unknown-unknown"

define target("spirv.Event") @choose(i1 %first, target("spirv.Event") %a, target("spirv.Event") %b) {
  %chosen = select i1 %first, target("spirv.Event") %a, target("spirv.Event") %b
  ret target("spirv.Event") %chosen
}
