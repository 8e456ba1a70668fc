; The type says that the image is always sampled.
declare <4 x i32> @__spirv_ImageRead(target("spirv.Image", void, 1, 0, 0, 0, 1, 0, 0), <2 x i32>)

define <4 x i32> @texel(target("spirv.Image", void, 1, 0, 0, 0, 1, 0, 0) %image, <2 x i32> %at) {
  %texel = call <4 x i32> @__spirv_ImageRead(target("spirv.Image", void, 1, 0, 0, 0, 1, 0, 0) %image, <2 x i32> %at) ; ERROR builtin-arguments: ImageRead
  ret <4 x i32> %texel
}
