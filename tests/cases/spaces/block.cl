// Nothing reads the address in a block's literal, so it needs no extension.
// CHECK-NOT INTEL
// IN i32 20
// OUT i32 41
__attribute__((optnone)) kernel void test(global int *in, global int *out) {
  int base = in[0];
  int (^add)(int) = ^(int x) { return x + base; };
  out[0] = add(21);
}
