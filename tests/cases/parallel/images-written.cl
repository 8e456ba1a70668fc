// Each work item writes its pixels, which are converted to the image's format. One image is read and written.
// From SPIR-V 1.4 on, the instruction says whether a pixel is signed.
// FLAGS --spirv-version 1.0
// FLAGS --spirv-version 1.4
// GLOBAL-SIZE 2 2
// LOCAL-SIZE 2 2
// ARG image 1d 4 r i8
// OUT-PIXELS i8 -128 -100 0 100
// ARG image 1d-array 2x2 r u8
// OUT-PIXELS i8 0 100 200 255
// ARG image 2d 2x2 bgra unorm8
// OUT-PIXELS i8 51 0 0 255  51 0 255 255  51 255 0 255  51 255 255 255
// ARG image 2d-array 2x1x2 r u32
// OUT-PIXELS i32 0xfffffff0 0xfffffff1 0xfffffff2 0xfffffff3
// ARG image 3d 1x2x2 rgba f32
// OUT-PIXELS f32 0 0 0.5 0  1 0 0.5 1  0 1 0.5 2  1 1 0.5 3
// ARG image 2d 2x2 r i32
// PIXELS i32 1 -2 3 -4
// OUT-PIXELS i32 10 -20 30 -40
// OUT i32 -40 30 -20 10

kernel void test(global int *in, global int *out, write_only image1d_t line, write_only image1d_array_t lines,
                 write_only image2d_t plane, write_only image2d_array_t planes, write_only image3d_t space,
                 read_write image2d_t both) {
  int x = get_global_id(0), y = get_global_id(1), me = 2 * y + x;
  write_imagei(line, me, 100 * me - 200);
  write_imageui(lines, (int2)(x, y), 100 * me);
  write_imagef(plane, (int2)(x, y), (float4)(x, y, 0.2f, 1));
  write_imageui(planes, (int4)(x, 0, y, 0), 0xfffffff0 + me);
  write_imagef(space, (int4)(0, x, y, 0), (float4)(x, y, 0.5f, me));
  write_imagei(both, (int2)(x, y), 10 * read_imagei(both, (int2)(x, y)));
  work_group_barrier(CLK_IMAGE_MEM_FENCE);
  out[me] = read_imagei(both, (int2)(1 - x, 1 - y)).x;
}
