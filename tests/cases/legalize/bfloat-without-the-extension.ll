; A `bfloat` is an `i16` in variables, parameters and vectors, and each conversion to it rounds once.
; CHECK-NOT OpExtension
; IN f64 0x1.0100000001p0
; IN i32 0x01010001 0
; IN f32 0x1.01p0 nan
; OUT i16 0x3f81 0x4b81 0x3f80 0x7fc0 0x3f81 0x4040 0x4000 3
@factors = addrspace(2) constant { i8, [2 x bfloat] } { i8 0, [2 x bfloat] [bfloat 0xR3F80, bfloat 0xR4040] }

declare bfloat @__spirv_FConvert_rtp(float)

define internal <2 x bfloat> @scaled(ptr byval(<2 x bfloat>) %pair, bfloat %by) noinline {
  %old = load <2 x bfloat>, ptr %pair
  %lanes = insertelement <2 x bfloat> <bfloat 0xR0000, bfloat 0xR4000>, bfloat %by, i32 0
  %new = fmul <2 x bfloat> %old, %lanes
  ret <2 x bfloat> %new
}

define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %all = load { double, i32, <2 x float> }, ptr addrspace(1) %in, align 8
  %double = extractvalue { double, i32, <2 x float> } %all, 0
  %of.double = fptrunc double %double to bfloat
  store bfloat %of.double, ptr addrspace(1) %out
  %integer = extractvalue { double, i32, <2 x float> } %all, 1
  %of.integer = sitofp i32 %integer to bfloat
  %second = getelementptr bfloat, ptr addrspace(1) %out, i64 1
  store bfloat %of.integer, ptr addrspace(1) %second
  %floats = extractvalue { double, i32, <2 x float> } %all, 2
  %of.floats = fptrunc <2 x float> %floats to <2 x bfloat>
  %third = getelementptr bfloat, ptr addrspace(1) %out, i64 2
  store <2 x bfloat> %of.floats, ptr addrspace(1) %third
  %tie = extractelement <2 x float> %floats, i32 0
  %up = call bfloat @__spirv_FConvert_rtp(float %tie)
  %fifth = getelementptr bfloat, ptr addrspace(1) %out, i64 4
  store bfloat %up, ptr addrspace(1) %fifth
  %pair = alloca <2 x bfloat>
  store <2 x bfloat> <bfloat 0xR3F80, bfloat 0xR3F80>, ptr %pair
  %three = load bfloat, ptr addrspace(2) getelementptr (i8, ptr addrspace(2) @factors, i64 4)
  %products = call <2 x bfloat> @scaled(ptr byval(<2 x bfloat>) %pair, bfloat %three)
  %sixth = getelementptr bfloat, ptr addrspace(1) %out, i64 5
  store <2 x bfloat> %products, ptr addrspace(1) %sixth, align 2
  %is.less = fcmp olt bfloat %up, %three
  %greater = select nnan i1 %is.less, bfloat %three, bfloat %up
  %whole = fptosi bfloat %greater to i16
  %eighth = getelementptr bfloat, ptr addrspace(1) %out, i64 7
  store i16 %whole, ptr addrspace(1) %eighth
  ret void
}
