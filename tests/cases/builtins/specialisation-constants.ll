; Specialisation constants keep their ids and their defaults.
; CHECK-COUNT 3: SpecId
; OUT i64 0x100000002 -3
define spir_kernel void @test(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %wide = call i64 @_Z20__spirv_SpecConstantix(i32 1, i64 4294967298)
  %byte = call i8 @_Z20__spirv_SpecConstantic(i32 2, i8 -3)
  %flag = call i1 @_Z20__spirv_SpecConstantib(i32 3, i1 true)
  %extended = sext i8 %byte to i64
  %chosen = select i1 %flag, i64 %extended, i64 0
  %pair = call <2 x i64> @__spirv_SpecConstantComposite(i64 %wide, i64 %chosen)
  store <2 x i64> %pair, ptr addrspace(1) %out
  ret void
}

declare i64 @_Z20__spirv_SpecConstantix(i32, i64)
declare i8 @_Z20__spirv_SpecConstantic(i32, i8)
declare i1 @_Z20__spirv_SpecConstantib(i32, i1)
declare <2 x i64> @__spirv_SpecConstantComposite(i64, i64)
