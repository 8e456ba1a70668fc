// Exceptions as Windows has them, a jump through an address, and assembly that branches.
struct Guard {
  ~Guard();
};
void work(int, ...);

int guarded(int step) {
  try {
    Guard guard;
    work(step, 1.5, &guard);
  } catch (int code) {
    return code;
  }
  return 0;
}

int jumping(int step) {
  static void *const targets[] = {&&first, &&second, &&third};
  goto *targets[step];
first:
  work(1);
second:
  asm goto("" :::: third);
  work(2);
third:
  return 3;
}
