#include "shared.h"

namespace {
struct Bird : Animal {
  int legs() const override { return 2; }
};

struct Level {
  Level() { depth++; }
  ~Level() { depth--; }
};
} // namespace

Animal *make_animal() { return new Bird; }

int number_in_library() { return Numbered<int>::number; }

int descend(int steps) {
  Level level;
  if (steps == 0)
    throw Failure{depth};
  return descend(steps - 1);
}
