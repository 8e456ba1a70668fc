; A product of many limbs is a loop, so its code grows with the width and not with its square.
; CHECK-COUNT 9: u_mul_hi
; IN i64 0x91b7584a2265b1f5 0xcd613e30d8f16adf 0x1027c4d1c386bbc4 0x1e2feb89414c343c 0xc2ce6f447ed4d57b
; IN i64 0x78e510617311d8a3 0x612e7696a6cecc1b 0x35bf992dc9e9c616 0x7ce42c8218072e8c 0xe4b06ce60741c7a8
; IN i64 0x9c357d722a0b4c4d 0x647ef18991362d79 0x3b9b8ea63cdb367a 0xffffffffffffffff 0xffffffffffffffff
; IN i64 0xffffffffffffffff 0xffffffffffffffff 0xffffffffffffffff 0xffffffffffffffff 0xffffffffffffffff
; OUT i64 0x54169a2d60f242b1 0x550348eb80f2a4f9 0x6661381365bdd5af 0xa92ae9e89a3b2a76 0xe1f7814bade51c34
; OUT i64 0xdd693ce4950b9263 0x8f1d43935a6c35ca 0xe2709456b5ac93a4 0xba32c6e2f5dd87e1 0x52525c
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %second = getelementptr i64, ptr addrspace(1) %in, i64 10
  %left = load i600, ptr addrspace(1) %in
  %right = load i600, ptr addrspace(1) %second
  %product = mul i600 %left, %right
  store i600 %product, ptr addrspace(1) %out
  ret void
}
