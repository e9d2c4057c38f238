#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>

extern _Thread_local int counter;
extern int started;
int doubled(int value), chosen(int value);
void escape(jmp_buf target);

__attribute__((constructor(300))) static void second(void) { started = started * 10 + 2; }

int replaced(void) { return 1; }

static void *read_counter(void *result) {
  *(int *)result = counter;
  return NULL;
}

int main(void) {
  jmp_buf target;
  if (!setjmp(target))
    escape(target);
  int other;
  pthread_t thread;
  pthread_create(&thread, NULL, read_counter, &other);
  pthread_join(thread, NULL);
  printf("started %d calls %d %d %d counters %d %d\n", started, doubled(2), chosen(3), replaced(), counter, other);
}
