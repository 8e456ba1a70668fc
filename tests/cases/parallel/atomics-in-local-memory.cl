// Each group counts its work items in local memory, directly and through a generic pointer in a callee.
// GLOBAL-SIZE 4096
// LOCAL-SIZE 64
// OUT i32 4096 4096

__attribute__((noinline)) static void count(atomic_int *counter) { atomic_fetch_add(counter, 1); }

kernel void test(global int *in, global int *out) {
  local int counters[2];
  if (get_local_id(0) < 2) counters[get_local_id(0)] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(&counters[0]);
  count((local atomic_int *)&counters[1]);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) < 2) atomic_add(out + get_local_id(0), counters[get_local_id(0)]);
}
