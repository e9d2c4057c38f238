#include "shared.h"

#include <cstdio>
#include <thread>

int next_number() {
  static int last;
  return ++last;
}

static int failure_code(int steps) {
  try {
    return descend(steps);
  } catch (const Failure &failure) {
    return failure.code;
  }
}

int main(int count, char **) {
  // The only override is in the other unit.
  Animal *animal = count > 5 ? new Animal : make_animal();
  int here = failure_code(2), there = 0;
  std::thread([&] { there = failure_code(4); }).join();
  std::printf("legs %d numbers %d %d ", animal->legs(), Numbered<int>::number, number_in_library());
  std::printf("codes %d %d depth %d\n", here, there, depth);
  delete animal;
}
