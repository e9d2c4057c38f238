#include <setjmp.h>

_Thread_local int counter = 5;
int started;

__attribute__((constructor(200))) static void first(void) { started = started * 10 + 1; }

static int twice(int value) { return 2 * value; }
int doubled(int value) __attribute__((alias("twice")));

static int (*choose(void))(int) { return twice; }
int chosen(int value) __attribute__((ifunc("choose")));

__attribute__((weak)) int replaced(void) { return 0; }

void escape(jmp_buf target) { longjmp(target, ++counter); }
