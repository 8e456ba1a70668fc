// The last group to finish sees what all the others wrote before their fences.
// GLOBAL-SIZE 256
// LOCAL-SIZE 4
// IN i32 0*65
// OUT i32 32640 1

kernel void test(global int *in, global int *out) {
  local int parts[4];
  parts[get_local_id(0)] = get_global_id(0);
  write_mem_fence(CLK_LOCAL_MEM_FENCE);
  barrier(CLK_LOCAL_MEM_FENCE);
  read_mem_fence(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) != 0) return;

  in[1 + get_group_id(0)] = parts[0] + parts[1] + parts[2] + parts[3];
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_device);
  if (atomic_fetch_add_explicit((global atomic_int *)in, 1, memory_order_relaxed) != 63) return;
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acquire, memory_scope_device);
  for (int group = 0; group < 64; group++) out[0] += in[1 + group];
  out[1] += 1;
}
