// Two groups of four. A line has the reduction and the inclusive and exclusive scans of one of add, min and max.
// GLOBAL-SIZE 8
// LOCAL-SIZE 4
// IN i32 3 -7 5 2 -1 8 -4 6
// As int:
// OUT i32 3*4 9*4  3 -4 1 3 -1 7 3 9  0 3 -4 1 0 -1 7 3
// OUT i32 -7*4 -4*4  3 -7*3 -1*2 -4*2  0x7fffffff 3 -7*2 0x7fffffff -1*2 -4
// OUT i32 5*4 8*4  3*2 5*2 -1 8*3  0x80000000 3*2 5 0x80000000 -1 8*2
// As uint:
// OUT i32 3*4 9*4  3 -4 1 3 -1 7 3 9  0 3 -4 1 0 -1 7 3
// OUT i32 2*4 6*4  3*3 2 -1 8*2 6  -1 3*3 -1*2 8*2
// OUT i32 -7*4 -1*4  3 -7*3 -1*4  0 3 -7*2 0 -1*3
// As long:
// OUT i64 3*4 9*4  3 -4 1 3 -1 7 3 9  0 3 -4 1 0 -1 7 3
// OUT i64 -7*4 -4*4  3 -7*3 -1*2 -4*2  0x7fffffffffffffff 3 -7*2 0x7fffffffffffffff -1*2 -4
// OUT i64 5*4 8*4  3*2 5*2 -1 8*3  0x8000000000000000 3*2 5 0x8000000000000000 -1 8*2
// As ulong:
// OUT i64 3*4 9*4  3 -4 1 3 -1 7 3 9  0 3 -4 1 0 -1 7 3
// OUT i64 2*4 6*4  3*3 2 -1 8*2 6  -1 3*3 -1*2 8*2
// OUT i64 -7*4 -1*4  3 -7*3 -1*4  0 3 -7*2 0 -1*3
// As float:
// OUT f32 3*4 9*4  3 -4 1 3 -1 7 3 9  0 3 -4 1 0 -1 7 3
// OUT f32 -7*4 -4*4  3 -7*3 -1*2 -4*2  inf 3 -7*2 inf -1*2 -4
// OUT f32 5*4 8*4  3*2 5*2 -1 8*3  -inf 3*2 5 -inf -1 8*2
// As double:
// OUT f64 3*4 9*4  3 -4 1 3 -1 7 3 9  0 3 -4 1 0 -1 7 3
// OUT f64 -7*4 -4*4  3 -7*3 -1*2 -4*2  inf 3 -7*2 inf -1*2 -4
// OUT f64 5*4 8*4  3*2 5*2 -1 8*3  -inf 3*2 5 -inf -1 8*2

#define PUT(T, value) ((global T *)out)[me] = value, out += 8 * sizeof(T);
#define SCANS(T, op)                              \
  PUT(T, work_group_reduce_##op((T)mine))         \
  PUT(T, work_group_scan_inclusive_##op((T)mine)) \
  PUT(T, work_group_scan_exclusive_##op((T)mine))
#define ALL(T) SCANS(T, add) SCANS(T, min) SCANS(T, max)

kernel void test(global int *in, global char *out) {
  size_t me = get_global_id(0);
  int mine = in[me];
  ALL(int) ALL(uint) ALL(long) ALL(ulong) ALL(float) ALL(double)
}
