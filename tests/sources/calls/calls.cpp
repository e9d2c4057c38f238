// Virtual calls with thunks, a pointer to a member, a lambda in a std::function, and an invoke.
#include <functional>
#include <memory>

struct Shape {
  virtual ~Shape() = default;
  virtual int area() const { return 0; }
  virtual int sides() const = 0;
};

struct Named {
  virtual ~Named() = default;
  virtual int letters() const = 0;
};

struct Square : Shape, Named {
  int area() const override { return 4; }
  int sides() const override { return 4; }
  int letters() const override { return 6; }
};

struct Line : Shape {
  int sides() const override { throw 1; }
};

__attribute__((noinline)) int measure(const Shape &shape, int (Shape::*member)() const) {
  try {
    return shape.area() + (shape.*member)();
  } catch (int) {
    return 0;
  }
}

__attribute__((noinline)) int spell(std::unique_ptr<Named> named) { return named->letters(); }

__attribute__((noinline)) int run(const std::function<int(int)> &function) { return function(1); }

int main() {
  int sum = measure(Square(), &Shape::sides) + measure(Line(), &Shape::sides) + spell(std::make_unique<Square>());
  return run([&](int more) { return sum + more; }) == 0;
}
