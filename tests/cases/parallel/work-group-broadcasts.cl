// A broadcast names its source in as many dimensions as the group has.
// GLOBAL-SIZE 3 4
// LOCAL-SIZE 3 2
// IN i32 1 2 3 4 5 6 7 8 9 10 11 12
// OUT i32 3*6 9*6  5*6 11*6

kernel void test(global int *in, global int *out) {
  size_t me = get_global_linear_id();
  out[me] = work_group_broadcast(in[me], 2, 0);
  out[12 + me] = work_group_broadcast((double)in[me], 1, 1);
}
