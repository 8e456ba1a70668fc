// A tree of sums in local memory, with barriers in a loop and in a callee; then an exchange through global memory.
// GLOBAL-SIZE 4 4
// LOCAL-SIZE 4 2
// ARG local 64
// IN i32 1 2 4 8 16 32 64 128  1000 2000 3000 4000 5000 6000 7000 8000
// OUT i32 255 256 257 258 259 260 261 262  36000 36001 36002 36003 36004 36005 36006 36007
// OUT i32 262 261 260 259 258 257 256 255  36007 36006 36005 36004 36003 36002 36001 36000

__attribute__((noinline)) static long sum(local long *tree, size_t me) {
  for (size_t step = get_local_size(0) * get_local_size(1) / 2; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (me < step) tree[me] += tree[me + step];
  }
  work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_group);
  return tree[0];
}

kernel void test(global int *in, global int *out, local long *tree) {
  size_t me = get_local_linear_id(), first = 8 * get_group_id(1);
  tree[me] = in[first + me];
  out[first + me] = sum(tree, me) + me;
  work_group_barrier(CLK_GLOBAL_MEM_FENCE);
  out[16 + first + me] = out[first + 7 - me];
}
