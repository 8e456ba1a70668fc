// What clangs write that the tests do not install. For N of 14 and 23, in this folder:
//   flags='--target=spirv64 -cl-std=CL2.0 -O1 -g -fdebug-compilation-dir=. -emit-llvm'
//   flags+=" -fdebug-prefix-map=$(clang-N -print-resource-dir)=clang"
//   clang-N $flags -c kernel.cl -o llvm-N.bc && clang-N $flags -S kernel.cl -o llvm-N.txt
// `bytes-and-atomics.bc` is the case of that name, after `clang-23 --target=spirv64 -c -emit-llvm -Xclang -disable-llvm-passes`.
typedef struct Node {
  global struct Node *next;
  float4 weights;
} Node;

constant sampler_t nearest = CLK_FILTER_NEAREST | CLK_ADDRESS_CLAMP;
constant float steps[3] = {0.1f, INFINITY, 3.14159274f};

kernel void test(read_only image2d_t image, global Node *node, global float *out) {
  float4 sum = 0.1f;
  for (int at = 0; node; node = node->next, at++)
    sum += node->weights * read_imagef(image, nearest, (int2)(at, 1)) * steps[at % 3];
  *out = sum.x + sum.w;
}
