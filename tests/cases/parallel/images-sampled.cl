// Samplers, as parameters and as constants, decide which pixels a read takes.
// ARG image 2d 2x2 rgba f32
// PIXELS f32 1 2 3 4  5 6 7 8  9 10 11 12  13 14 15 16
// ARG sampler normalized repeat nearest
// ARG sampler unnormalized clamp-to-edge linear
// OUT f32 5 6 7 8  7 8 9 10  9 10 11 12  0 0 0 0  13 14 15 16  5 6 7 8  3 4 5 6  9 10 11 12

constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

__attribute__((noinline)) float4 sample(read_only image2d_t image, sampler_t sampler, float x, float y) {
  return read_imagef(image, sampler, (float2)(x, y));
}

kernel void test(global int *in, global float4 *out, read_only image2d_t image, sampler_t repeat, sampler_t linear) {
  const sampler_t border = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
  const sampler_t mirror = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_NEAREST;
  const sampler_t blend = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
  out[0] = sample(image, repeat, 1.75f, 1.25f);
  out[1] = sample(image, linear, 1, 1);
  out[2] = read_imagef(image, edge, (int2)(-3, 5));
  out[3] = read_imagef(image, border, (int2)(2, 0));
  out[4] = sample(image, edge, 7, 7);
  out[5] = sample(image, mirror, 1.25f, 1.75f);
  out[6] = sample(image, blend, 0.5f, 0.25f);
  out[7] = read_imagef(image, (int2)(0, 1));
}
