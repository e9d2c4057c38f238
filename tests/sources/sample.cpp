// Virtual calls, templates, lambdas, exceptions and a static initialiser.
#include <algorithm>
#include <cstdio>
#include <map>
#include <memory>
#include <stdexcept>
#include <vector>

namespace geometry {
struct Shape {
  virtual ~Shape() = default;
  virtual long area() const = 0;
};

template <typename T> struct Rectangle final : Shape {
  bool filled = true;
  T width, height;
  Rectangle(T width, T height) : width(width), height(height) {
    if (width > 100)
      throw std::range_error("too big");
  }
  long area() const override { return width * height; }
};
} // namespace geometry

static std::vector<int> numbers = {9, 4, 1, 7, 4};

int main() {
  using namespace geometry;
  std::vector<std::unique_ptr<Shape>> shapes;
  shapes.push_back(std::make_unique<Rectangle<int>>(5, 5));
  shapes.push_back(std::make_unique<Rectangle<long>>(2, 3));
  long area = 0;
  for (const auto &shape : shapes)
    area += shape->area();

  std::map<int, int> words;
  for (int i = 0; i < 3000; i++)
    words[i % 3]++;
  std::printf("area %ld words %zu ", area, words.size());

  try {
    shapes.push_back(std::make_unique<Rectangle<int>>(500, 1));
  } catch (const std::exception &error) {
    std::printf("caught %s ", error.what());
  }
  std::sort(numbers.begin(), numbers.end(), [](int a, int b) { return a < b; });
  std::printf("sorted %d %d\n", numbers.front(), numbers.back());
}
