// How large a module's tables are once they are written out.

#include "ffi.h"

// A constant that is used twice is printed twice, so it counts twice.
static uint64_t countElements(Constant *C, DenseMap<Constant *, uint64_t> &Counted) {
  if (auto *Data = dyn_cast<ConstantDataSequential>(C))
    return Data->getNumElements();
  if (!isa<ConstantAggregate, ConstantExpr>(C))
    return 1;
  bool IsShared = !C->hasOneUse();
  if (uint64_t Known = IsShared ? Counted.lookup(C) : 0)
    return Known;
  uint64_t Count = 1;
  for (Value *Operand : C->operand_values())
    Count = SaturatingAdd(Count, countElements(cast<Constant>(Operand), Counted));
  if (IsShared)
    Counted[C] = Count;
  return Count;
}

extern "C" uint64_t llbridge_table_elements(Module *M) {
  DenseMap<Constant *, uint64_t> Counted;
  uint64_t Count = 0;
  for (GlobalVariable &G : M->globals())
    if (G.hasInitializer())
      Count = SaturatingAdd(Count, countElements(G.getInitializer(), Counted));
  return Count;
}
