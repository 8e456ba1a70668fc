// out = the running sums of the squares of in[0] to in[3].
typedef struct {
  int sum;
  int seen[4];
} State;

static void add(State *state, int at, int value) {
  state->seen[at] = state->sum += mul24(value, value);
}

#ifdef CALLED
kernel
#endif
void sum_squares(global const int *in, global int *out) {
  State state = {0};
  for (int at = get_global_id(0); at < 4; at++)
    add(&state, at, in[at]);
  vstore4(vload4(0, state.seen), 0, out);
}

kernel void test(global const int *in, global int *out) { sum_squares(in, out); }
