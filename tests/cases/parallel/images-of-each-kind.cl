// Reads and queries of each kind of image.
// ARG image 1d 3 r i32
// PIXELS i32 1 -2 3
// ARG image 1d-buffer 5 r u8
// PIXELS i8 1 2 3 250 5
// ARG image 1d-array 2x3 r i8
// PIXELS i8 1 2 3 4 -5 6
// ARG image 2d 2x1 bgra unorm8
// PIXELS i8 0 0 0 0  255 0 0 255
// ARG image 2d-array 3x2x4 r u32
// PIXELS i32 0*20 0xfffffff0
// ARG image 3d 4x3x2 r f32
// PIXELS f32 0*21 7
// The pixels. PoCL has 0 for the missing alpha of integers, so only their red is looked at.
// OUT i32 -2 250 -5 0xfffffff0  0 0 1 1  7 0 0 1
// The sizes:
// OUT i32 3 5 2 3  2 1 2 1  3 2 3 2  4 3 2 0  4 3 2 4
// CLK_BGRA, CLK_UNORM_INT8, CLK_R and CLK_FLOAT:
// OUT i32 0x10b6 0x10d2 0x10b0 0x10de

kernel void test(global int *in, global int4 *out, read_only image1d_t line, read_only image1d_buffer_t buffer,
                 read_only image1d_array_t lines, read_only image2d_t plane, read_only image2d_array_t planes,
                 read_only image3d_t space) {
  const sampler_t nearest = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
  *out++ = (int4)(read_imagei(line, nearest, 1.5f).x, read_imageui(buffer, 3).x, read_imagei(lines, (int2)(0, 2)).x,
                  read_imageui(planes, nearest, (int4)(2, 0, 3, 0)).x);
  *out++ = convert_int4_rte(read_imagef(plane, (int2)(1, 0)));
  *out++ = convert_int4(read_imagef(space, nearest, (float4)(1.5f, 2.5f, 1.5f, 0)));

  *out++ = (int4)(get_image_width(line), get_image_width(buffer), get_image_width(lines), get_image_array_size(lines));
  *out++ = (int4)(get_image_width(plane), get_image_height(plane), get_image_dim(plane));
  *out++ = (int4)(get_image_width(planes), get_image_height(planes), get_image_dim(planes));
  *out++ = get_image_dim(space);
  *out++ = (int4)(get_image_width(space), get_image_height(space), get_image_depth(space), get_image_array_size(planes));
  *out++ = (int4)(get_image_channel_order(plane), get_image_channel_data_type(plane), get_image_channel_order(space),
                  get_image_channel_data_type(space));
}
