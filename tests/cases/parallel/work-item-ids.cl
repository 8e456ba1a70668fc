// Each work item of a range of three dimensions, with an offset, has its own ids. A dimension past the last is 0 or 1.
// GLOBAL-SIZE 4 3 2
// LOCAL-SIZE 2 1 2
// GLOBAL-OFFSET 1 5 3
// IN i32 0 1 2 3
//
// The global size, the local size twice, the groups, the offset and the dimensions, as four hexadecimal digits each:
// OUT i32 0x4321 0x2121 0x2121 0x2311 0x1530 3
// The global, local and group id of each work item, and its linear local id:
// OUT i32 0x1530 0x0000 0x0000 0  0x2530 0x1000 0x0000 1  0x3530 0x0000 0x1000 0  0x4530 0x1000 0x1000 1
// OUT i32 0x1630 0x0000 0x0100 0  0x2630 0x1000 0x0100 1  0x3630 0x0000 0x1100 0  0x4630 0x1000 0x1100 1
// OUT i32 0x1730 0x0000 0x0200 0  0x2730 0x1000 0x0200 1  0x3730 0x0000 0x1200 0  0x4730 0x1000 0x1200 1
// OUT i32 0x1540 0x0010 0x0000 2  0x2540 0x1010 0x0000 3  0x3540 0x0010 0x1000 2  0x4540 0x1010 0x1000 3
// OUT i32 0x1640 0x0010 0x0100 2  0x2640 0x1010 0x0100 3  0x3640 0x0010 0x1100 2  0x4640 0x1010 0x1100 3
// OUT i32 0x1740 0x0010 0x0200 2  0x2740 0x1010 0x0200 3  0x3740 0x0010 0x1200 2  0x4740 0x1010 0x1200 3

// Half of the dimensions are constants, and half are known only at run time.
#define DIGITS(f) (f(0) << 12 | f(in[1]) << 8 | f(2) << 4 | f(in[3]))

kernel void test(global uint *in, global uint *out) {
  if (get_global_linear_id() == 23) {
    out[0] = DIGITS(get_global_size);
    out[1] = DIGITS(get_local_size);
    out[2] = DIGITS(get_enqueued_local_size);
    out[3] = DIGITS(get_num_groups);
    out[4] = DIGITS(get_global_offset);
    out[5] = get_work_dim();
  }
  global uint *mine = out + 6 + 4 * get_global_linear_id();
  mine[0] = DIGITS(get_global_id);
  mine[1] = DIGITS(get_local_id);
  mine[2] = DIGITS(get_group_id);
  mine[3] = get_local_linear_id();
}
