// Counts the primes below a million.
#include <stdio.h>

struct sieve {
  int count;
  char composite[1000000];
};

static struct sieve sieve;

int main(void) {
  for (long i = 2; i < sizeof sieve.composite; i++) {
    if (sieve.composite[i])
      continue;
    sieve.count++;
    for (long j = i * i; j < sizeof sieve.composite; j += i)
      sieve.composite[j] = 1;
  }
  printf("%d primes below a million\n", sieve.count);
}
