// Calls through a table, a parameter, a pointer without a prototype, a variadic pointer, an alias and an ifunc.
#include <stdarg.h>

static int add(int a, int b) { return a + b; }
static int subtract(int a, int b) { return a - b; }
static int negate(int a) { return -a; }
static long widen(int a, double b) { return a + (long)b; }

static int first(int count, ...) {
  va_list rest;
  va_start(rest, count);
  int value = va_arg(rest, int);
  va_end(rest);
  return value;
}

int negated(int a) __attribute__((alias("negate")));
static int (*choose(void))(int, int) { return subtract; }
int chosen(int a, int b) __attribute__((ifunc("choose")));

int (*volatile table[])(int, int) = {add, subtract};
long (*volatile unprototyped)() = widen;
int (*volatile variadic)(int, ...) = first;

__attribute__((noinline)) int apply(int (*function)(int), int value) { return function(value); }

int main(int count, char **words) {
  int sum = table[0](count, 1) + table[1](count, 2) + apply(negate, count) + negated(2) + chosen(5, count);
  return sum + unprototyped(1, 2.0) + variadic(1, 7) == 0;
}
