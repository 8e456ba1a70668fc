// A group copies its own part, whatever the element, and strides apply to the global side.
// GLOBAL-SIZE 4
// LOCAL-SIZE 2
// IN i32 1 2 3 4 5 6 7 8  11 12 13 14 15 16 17 18
// For each group: two vectors of three, which are copied as four; then every third word, doubled, to every other.
// OUT i32 1 2 3 4 5 6 7 8  2 0 8 0 14 0  0x00020001 0
// OUT i32 11 12 13 14 15 16 17 18  22 0 28 0 34 0  0x000c000b 0

kernel void test(global int *in, global int *out) {
  local int3 vectors[2];
  local int words[3];
  local short shorts[2];
  in += 8 * get_group_id(0);
  out += 16 * get_group_id(0);
  prefetch(in, 8);

  event_t events[2];
  events[0] = async_work_group_copy(vectors, (global int3 *)in, 2, 0);
  events[1] = async_work_group_strided_copy(words, in, 3, 3, 0);
  events[1] = async_work_group_strided_copy(shorts, (global short *)in, 2, 2, events[1]);
  wait_group_events(2, events);
  for (size_t at = get_local_id(0); at < 3; at += 2) words[at] *= 2;
  barrier(CLK_LOCAL_MEM_FENCE);

  event_t event = async_work_group_copy((global int3 *)out, vectors, 2, 0);
  event = async_work_group_strided_copy(out + 8, words, 3, 2, event);
  event = async_work_group_copy((global char *)(out + 14), (local char *)shorts, 4, event);
  wait_group_events(1, &event);
}
