// What kernels lack: exceptions, virtual calls, thread-local and static objects, variable arguments and assembly.
#include <atomic>
#include <cstdarg>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>

struct Shape {
  virtual ~Shape() = default;
  virtual long double area() const = 0;
};

struct Square final : virtual Shape {
  unsigned side : 12;
  explicit Square(unsigned side) : side(side) {}
  long double area() const override { return side * 1.5L * side; }
};

thread_local std::string last_error = "none";
static std::atomic<__int128_t *> wide;
std::map<std::string, std::function<std::unique_ptr<Shape>(unsigned)>> makers;

int sum(int count, ...) {
  va_list list;
  va_start(list, count);
  int total = 0, scratch[count + 1];
  for (int at = 0; at < count; at++)
    total += scratch[at] = va_arg(list, int);
  va_end(list);
  asm volatile("" : "+r"(total) : "r"(scratch) : "memory");
  return total;
}

long double measure(const std::string &name, unsigned side, __int128_t *expected) {
  static void *const ways[] = {&&known, &&unknown};
  makers["square"] = [](unsigned side) { return std::make_unique<Square>(side); };
  goto *ways[side & 1];
unknown:
  wide.compare_exchange_weak(expected, nullptr);
known:
  try {
    return makers.at(name)(side)->area();
  } catch (const std::out_of_range &error) {
    last_error = error.what();
    throw;
  }
}
