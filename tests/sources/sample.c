// Hot and cold loops, padded structs, bit-fields, varargs, atomics, vectors and a computed goto.
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

enum kind { SQUARE, RECTANGLE };

struct shape {
  char tag;
  double width;
  enum kind kind;
  union {
    int height;
    float ratio;
  };
  struct shape *next;
};

struct flags {
  unsigned low : 3, high : 5;
};

typedef int four __attribute__((vector_size(16)));

static _Thread_local unsigned char composite[10000];
static atomic_int calls;
volatile int start = 27;

__attribute__((noinline)) int count_primes(int limit) {
  int count = 0;
  memset(composite, 0, sizeof composite);
  for (int i = 2; i < limit; i++) {
    if (composite[i])
      continue;
    count++;
#pragma clang loop unroll(disable)
    for (int j = 2 * i; j < limit; j += i)
      composite[j] = 1;
  }
  return count;
}

__attribute__((noinline, pure)) double area(const struct shape *shape) {
  double total = 0;
  for (; shape; shape = shape->next)
    switch (shape->kind) {
    case SQUARE:
      total += shape->width * shape->width;
      break;
    case RECTANGLE:
      total += shape->width * shape->height;
      break;
    }
  return total;
}

static int sum(int count, ...) {
  int values[count], total = 0;
  va_list arguments;
  va_start(arguments, count);
  for (int i = 0; i < count; i++)
    values[i] = va_arg(arguments, int);
  va_end(arguments);
  while (count--)
    total += values[count];
  return total;
}

static int collatz(long n) {
  static void *const next[] = {&&even, &&odd};
  int steps = 0;
top:
  if (n == 1)
    return steps;
  steps++;
  goto *next[n & 1];
even:
  n /= 2;
  goto top;
odd:
  n = 3 * n + 1;
  goto top;
}

int main(void) {
  struct shape last = {'r', 5.5, RECTANGLE, {4}, NULL}, first = {'s', 5, SQUARE, {0}, &last};
  struct flags flags = {start & 7, 2};
  four lanes = (four){1, 2, 3, 4} + start - 26;
  unsigned __int128 wide = (unsigned __int128)lanes[0] << 100;
  __asm__ volatile("" : : "r"(&flags) : "memory");
  atomic_fetch_add(&calls, 1);
  printf("primes %d area %g sum %d steps %d bits %d wide %d\n", count_primes(10000), area(&first),
         sum(3, lanes[3], 4, 6), collatz(start), flags.low + flags.high, (int)(wide >> 100));
  return atomic_load(&calls) - 1;
}
