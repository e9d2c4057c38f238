// What both units of the C++ program have a copy of, and the linker must merge.
int next_number();

template <typename T> struct Numbered {
  static int number;
};
template <typename T> int Numbered<T>::number = next_number();

inline thread_local int depth = next_number() * 10;

struct Animal {
  virtual ~Animal() = default;
  virtual int legs() const { return 4; }
};

struct Failure {
  int code;
};

Animal *make_animal();
int number_in_library();
int descend(int steps);
