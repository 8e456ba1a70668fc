; A decoration that no result can carry is an error, unless it is a hint. So is a float control outside a kernel.
define <5 x float> @split(<5 x float> %v, ptr %p) {
  %sum = fadd <5 x float> %v, %v, !spirv.Decorations !{!{i32 39, i32 1}} ; ERROR unsupported: to carry FPRoundingMode
  %hinted = fmul <5 x float> %sum, %v, !spirv.Decorations !{!{i32 40, i32 1}}
  store i32 0, ptr %p, !spirv.Decorations !{!{i32 21}} ; ERROR unsupported: to carry Volatile
  store i32 1, ptr %p, !spirv.Decorations !{!{i32 44, i32 4}}
  ret <5 x float> %hinted
}

define void @toward_zero() { ; ERROR unsupported: only a kernel can have the execution mode RoundingModeRTZ
  ret void
}

!spirv.ExecutionMode = !{!0}
!0 = !{ptr @toward_zero, i32 4463, i32 32}
