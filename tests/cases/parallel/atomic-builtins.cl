// 65,536 work items contend for each word, through the atomics of OpenCL 1.x and 2.0.
// Each result is the same in any order.
// FLAGS
// FLAGS --ext=-all
// GLOBAL-SIZE 65536
// LOCAL-SIZE 64
// IN i32 0*2
// OUT i32 0x7fff8000 -0x7fff8000 65536 -65536 -1 65536 -100 65435 -1 65536 0 0x7fff8000 196608 131072
// OUT i64 0x7fff800000000 -65536 -100 65435 -1 0x10000 0x300000000 0
// OUT f32 65536 -32768 -100 65435
// OUT f64 16384 -100 65435

typedef struct {
  int add, sub, inc, dec, or, xor, min, max, umax, tickets, exchanged, taken, swapped, weak;
  atomic_long long_add, long_sub, long_min, long_max, long_umax, long_xor, long_swapped, long_and;
  atomic_float float_add, float_sub, float_min, float_max;
  atomic_double double_add, double_min, double_max;
} Results;

kernel void test(global atomic_int *in, global Results *out) {
  int me = get_global_id(0), around = me - 100;
  atomic_add(&out->add, me);
  atomic_sub(&out->sub, me);
  atomic_inc(&out->inc);
  atomic_dec(&out->dec);
  atomic_or(&out->or, 1 << me % 32);
  atomic_xor(&out->xor, me + 1);
  atomic_min(&out->min, around);
  atomic_max(&out->max, around);
  atomic_max((global uint *)&out->umax, (uint)around);
  // Every ticket is drawn once.
  atomic_xor(&out->tickets, atomic_fetch_add_explicit(in, 1, memory_order_relaxed, memory_scope_device) + 1);
  // What is put in comes out again, since each puts in 0 last.
  atomic_add(&out->taken, atomic_xchg(&out->exchanged, me));
  atomic_add(&out->taken, atomic_exchange((global atomic_int *)&out->exchanged, 0));
  for (int seen = 0, old; (old = atomic_cmpxchg(&out->swapped, seen, seen + 3)) != seen;) seen = old;
  for (int seen = 0; !atomic_compare_exchange_weak((global atomic_int *)&out->weak, &seen, seen + 2);) {}

  atomic_fetch_add(&out->long_add, (long)me << 20);
  atomic_fetch_sub(&out->long_sub, 1);
  atomic_fetch_min(&out->long_min, around);
  atomic_fetch_max(&out->long_max, around);
  atomic_fetch_max((global atomic_ulong *)&out->long_umax, around);
  atomic_fetch_xor(&out->long_xor, me + 1);
  for (long seen = 0; !atomic_compare_exchange_strong(&out->long_swapped, &seen, seen + 0x30000);) {}
  atomic_fetch_or(&out->long_and, 1L << me % 64);
  atomic_fetch_and(&out->long_and, ~(1L << me % 64));

  atomic_fetch_add(&out->float_add, 1.0f);
  atomic_fetch_sub(&out->float_sub, 0.5f);
  atomic_fetch_min(&out->float_min, (float)around);
  atomic_fetch_max(&out->float_max, (float)around);
  atomic_fetch_add(&out->double_add, 0.25);
  atomic_fetch_min(&out->double_min, (double)around);
  atomic_fetch_max(&out->double_max, (double)around);
}
