// The hooks of an instrumented program. They print the numbers of the caller and the callee of each call.
#include <stdio.h>

static int caller = -1;

void record_calling(int function) { caller = function; }

void record_entered(int function) {
  if (caller >= 0)
    printf("%d %d\n", caller, function);
  caller = -1;
}
