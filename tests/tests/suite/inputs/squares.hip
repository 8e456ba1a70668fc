// out = the running sums of the squares of in[0] to in[3]. It needs none of HIP's headers.
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))

template <typename T> __device__ void add_square(T &sum, T value) { sum += value * value; }

extern "C" __global__ void test(const int *in, int *out) {
  __shared__ int sums[4];
  int sum = 0;
  for (int at = 0; at < 4; at++) {
    add_square(sum, in[at]);
    sums[at] = sum;
  }
  for (int at = 0; at < 4; at++)
    out[at] = sums[at];
#ifdef __AMDGCN__
  out[4] = __builtin_amdgcn_workitem_id_x();
#endif
}
