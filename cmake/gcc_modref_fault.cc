// Why the build turns off GCC's modref analysis. This should print 2, and under GCC 12.2 with
// `-O2 -fno-early-inlining` prints 1. Once GCC finds that `raised` reads no memory, it takes `both`
// not to read its argument either, and deletes the caller's stores. numbers/by_reference.h has this
// shape, and meets the fault at plain -O2.
#include <cstdio>

struct Triple {
  double x, y, z;
};
struct Pair {
  Triple first, second;
};

inline void raise(double& v) { v += 1; }

[[gnu::noinline]] static Triple raised(Triple a) {
  raise(a.x), raise(a.y), raise(a.z);
  return a;
}

[[gnu::noinline]] static Pair both(const Pair& a) {
  const Triple first = raised(a.first), second = raised(a.second);
  return {first, second};
}

int main(int count, char**) {
  const double one = count;
  const Pair ones{{one, one, one}, {one, one, one}};
  std::printf("%g\n", both(ones).second.z);
}
