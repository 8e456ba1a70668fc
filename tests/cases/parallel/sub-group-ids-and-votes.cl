// Two sub-groups of four know their places, vote, broadcast and wait for each other.
// `get_enqueued_num_sub_groups` is left out: on PoCL it is 1.
// GLOBAL-SIZE 8
// LOCAL-SIZE 8
// IN i32 2 4 6 8  0 256 0 0
// OUT i32 0*4 1*4  0 1 2 3 0 1 2 3  4*8  4*8  2*8
// OUT i32 1*4 0*4  1*8  0*4 1*4
// OUT i32 4*4 256*4  8*4 0*4  8 6 4 2 0 0 256 0  15*4 2*4

#define PUT(value) out[me] = value, out += 8

__attribute__((intel_reqd_sub_group_size(4)))
kernel void test(global int *in, global int *out) {
  local int shared[8];
  size_t me = get_global_id(0);
  int mine = in[me];
  PUT(get_sub_group_id());
  PUT(get_sub_group_local_id());
  PUT(get_sub_group_size());
  PUT(get_max_sub_group_size());
  PUT(get_num_sub_groups());

  PUT(sub_group_all(mine) != 0);
  PUT(sub_group_any(mine) != 0);
  PUT(sub_group_any(mine > 100) != 0);

  PUT(sub_group_broadcast(mine, 1));
  PUT(sub_group_broadcast((double)mine, 3));
  shared[me] = mine;
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  PUT(shared[me ^ 3]);
  PUT(sub_group_ballot(mine).x);
}
