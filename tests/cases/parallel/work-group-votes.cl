// Votes take any number but 0 for true, and a broadcast names its source in three dimensions.
// GLOBAL-SIZE 2 2 4
// LOCAL-SIZE 2 2 2
// IN i32 2 4 6 8 10 12 14 16  0 0 0 0 0 256 0 0
// OUT i32 1*8 0*8  1*8 1*8  0*8 1*8
// OUT i32 12*8 256*8  14*8 0*8  6*8 128*8

kernel void test(global int *in, global int *out) {
  size_t me = get_global_linear_id();
  int mine = in[me];
  out[me] = work_group_all(mine) != 0;
  out[16 + me] = work_group_any(mine) != 0;
  out[32 + me] = work_group_any(mine > 100) != 0;
  out[48 + me] = work_group_broadcast(mine, 1, 0, 1);
  out[64 + me] = work_group_broadcast((long)mine << 32, 0, 1, 1) >> 32;
  out[80 + me] = work_group_broadcast(0.5f * mine, 1, 0, 1);
}
