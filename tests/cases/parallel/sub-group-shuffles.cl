// Shuffles of Khronos and of Intel, and Intel's block reads and writes, in two sub-groups of four.
// GLOBAL-SIZE 8
// LOCAL-SIZE 8
// IN i32 1 2 3 4 5 6 7 8  9 10 11 12 13 14 15 16
// OUT i32 4 3 2 1 8 7 6 5  -2 -1 -4 -3 -6 -5 -8 -7  3 4 1 2 7 8 5 6
// OUT i32 2 3 4 1 6 7 8 5  4 3 2 1 8 7 6 5  2 3 4 -1 6 7 8 -5  -4 1 2 3 -8 5 6 7
// OUT i32 105 206 307 408 913 1014 1115 1216  1 2 3 4 5 6 7 8

#define BUILTIN __attribute__((overloadable, convergent))
float BUILTIN intel_sub_group_shuffle(float, uint);
int BUILTIN intel_sub_group_shuffle_xor(int, uint);
int BUILTIN intel_sub_group_shuffle_down(int, int, uint);
int BUILTIN intel_sub_group_shuffle_up(int, int, uint);
uint2 BUILTIN intel_sub_group_block_read2(const global uint *);
void BUILTIN intel_sub_group_block_write(global uint *, uint);

#define PUT(value) out[me] = value, out += 8

__attribute__((intel_reqd_sub_group_size(4)))
kernel void test(global uint *in, global uint *out) {
  size_t me = get_global_id(0);
  uint lane = get_sub_group_local_id();
  int mine = in[me];
  PUT(sub_group_shuffle(mine, 3 - lane));
  PUT(sub_group_shuffle_xor((char)-mine, 1));
  PUT(sub_group_shuffle_xor((double)mine, 2));

  PUT(intel_sub_group_shuffle((float)mine, (lane + 1) % 4));
  PUT(intel_sub_group_shuffle_xor(mine, 3));
  PUT(intel_sub_group_shuffle_down(mine, -mine, 1));
  PUT(intel_sub_group_shuffle_up(-mine, mine, 1));

  uint2 pair = intel_sub_group_block_read2(in + 8 * get_sub_group_id());
  PUT(100 * pair.x + pair.y);
  intel_sub_group_block_write(out + 4 * get_sub_group_id(), mine);
}
