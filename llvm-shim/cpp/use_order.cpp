// The order of each value's uses, which steers LLVM's passes and so decides the machine code.
//
// An order is stated against the default one: what LLVM's bitcode reader gives when the file records
// none. That has the latest use first, except that uses before the definition go last, earliest first.

#include "ffi.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Instructions.h"

struct UseOrder {
  Value *Used;
  Value *Owner;
  Slice<unsigned> Order;
  bool HasConstantUsers;
};

namespace {

// A use, and a number that ascends in the default order.
struct RankedUse {
  int64_t Rank;
  Use *Place;

  bool operator<(const RankedUse &Other) const { return Rank < Other.Rank; }
};

// Goes through a module in the order in which the reader makes it, and shows each value that has
// several uses there to a visitor. Uses by dead constants and by other modules do not count.
class ReadersWalk {
public:
  // Gets a value, the first function that has it as an operand, and its uses in their present order.
  using Visitor = function_ref<void(Value *, Function *, MutableArrayRef<RankedUse>)>;

  ReadersWalk(Visitor Visit) : Visit(Visit) {}

  void run(Module &M) {
    for (GlobalVariable &Variable : reverse(M.globals()))
      make(Variable, nullptr);
    for (GlobalIFunc &IFunc : reverse(M.ifuncs()))
      make(IFunc, nullptr);
    for (GlobalAlias &Alias : reverse(M.aliases()))
      make(Alias, nullptr);
    for (Function &F : reverse(M))
      make(F, nullptr);
    for (Function &F : M)
      if (!F.empty())
        makeBody(F);
    for (auto &[Used, Shared] : SharedValues) {
      for (Use *U : Shared.Uses)
        Times[U] = ++Clock;
      visit(Used, Shared.Owner, /*Defined=*/0);
      Times.clear();
    }
  }

  // Shows only the values that nothing outside `F` can use.
  void runOnLocals(Function &F) {
    SkipsConstants = true;
    makeBody(F);
  }

private:
  // A list for each value takes far less memory than one table of all their uses would.
  struct SharedValue {
    Function *Owner = nullptr;
    // In the order in which they were made.
    SmallVector<Use *, 2> Uses;
  };

  Visitor Visit;
  bool SkipsConstants = false;
  unsigned Clock = 0;
  // When each use of the current function's values, or of one shared value, was made.
  DenseMap<const Use *, unsigned> Times;
  // The values of the current function, each with the time of its definition.
  SmallVector<std::pair<Value *, unsigned>> LocalValues;
  MapVector<Value *, SharedValue> SharedValues;
  DenseSet<Constant *> MadeConstants;
  SmallVector<RankedUse> Uses;

  static bool hasSeveralUses(Value *V) { return !V->use_empty() && !V->hasOneUse(); }

  // Whether code outside one function can use the value.
  static bool isShared(Value *V) {
    auto *Block = dyn_cast<BasicBlock>(V);
    return Block ? Block->hasAddressTaken() : isa<Constant>(V);
  }

  void makeBody(Function &F) {
    for (Argument &Parameter : F.args())
      define(Parameter, 0);
    for (BasicBlock &Block : F) {
      if (!isShared(&Block))
        define(Block, 0);
      for (Instruction &I : Block) {
        make(I, &F);
        define(I, Clock);
      }
    }
    for (auto [Used, Defined] : LocalValues)
      visit(Used, &F, Defined);
    LocalValues.clear();
    Times.clear();
  }

  void define(Value &V, unsigned Time) {
    if (hasSeveralUses(&V))
      LocalValues.emplace_back(&V, Time);
  }

  // The reader makes a constant when something first needs it, just before that user.
  void make(User &U, Function *F) {
    if (SkipsConstants) {
      for (Use &Operand : U.operands())
        if (!isa_and_nonnull<Constant>(Operand.get()))
          note(Operand, F);
      return;
    }
    for (Value *Operand : U.operands()) {
      auto *C = dyn_cast_or_null<Constant>(Operand);
      if (C && !isa<GlobalValue, ConstantData>(C) && (C->hasOneUse() || MadeConstants.insert(C).second))
        make(*C, nullptr);
    }
    for (Use &Operand : U.operands())
      note(Operand, F);
  }

  void note(Use &Operand, Function *F) {
    Value *V = Operand.get();
    // No pass looks at the uses of plain numbers, and those of wrappers follow from their users.
    if (!V || isa<ConstantData, MetadataAsValue, InlineAsm>(V) || !hasSeveralUses(V))
      return;
    if (!isShared(V)) {
      Times[&Operand] = ++Clock;
      return;
    }
    SharedValue &Shared = SharedValues[V];
    Shared.Uses.push_back(&Operand);
    if (!Shared.Owner && !isa<GlobalValue>(V))
      Shared.Owner = F;
  }

  void visit(Value *V, Function *Owner, unsigned Defined) {
    Uses.clear();
    for (Use &U : V->uses())
      if (int64_t Time = Times.lookup(&U))
        Uses.push_back({Time > Defined ? -Time : Time, &U});
    // A constant that only other constants use has no place to keep an order.
    if (Uses.size() > 1 && (Owner || isa<GlobalValue>(V)))
      Visit(V, Owner, Uses);
  }
};

bool fits(ArrayRef<unsigned> Order, size_t Count) {
  return Order.size() == Count && all_of(Order, [&](unsigned Place) { return Place < Count; });
}

bool isByInstruction(const RankedUse &U) { return isa<Instruction>(U.Place->getUser()); }

} // namespace

extern "C" void llbridge_use_orders(Scratch *S, Module *M, Slice<UseOrder> *Out) {
  SmallVector<UseOrder> Orders;
  SmallVector<RankedUse> Default;
  // Where constants stand among a global's users also depends on the metadata that holds them. That
  // alone does not show that the input recorded an order.
  bool IsRecorded = false;
  auto Record = [&](Value *V, Function *Owner, MutableArrayRef<RankedUse> Uses) {
    if (is_sorted(Uses))
      return;
    if (!IsRecorded)
      IsRecorded = !isa<Constant>(V) || !is_sorted(make_filter_range(Uses, isByInstruction));
    Default.assign(Uses.begin(), Uses.end());
    sort(Default);
    auto Place = [&](const RankedUse &U) -> unsigned { return lower_bound(Default, U) - Default.begin(); };
    Orders.push_back({V, Owner, S->map<unsigned>(Uses, Place), !all_of(Uses, isByInstruction)});
  };
  ReadersWalk(Record).run(*M);
  if (IsRecorded)
    *Out = S->copy<UseOrder>(Orders);
}

extern "C" bool llbridge_has_at_least_uses(Value *V, unsigned Count) {
  return !isa<ConstantData>(V) && V->hasNUsesOrMore(Count);
}

// Moves the uses of a block from their present order, which is taken to be the default one.
extern "C" void llbridge_order_predecessors(const UseOrder *O) {
  if (!isa<BasicBlock>(O->Used))
    return;
  auto Uses = to_vector(make_pointer_range(O->Used->uses()));
  ArrayRef<unsigned> Order = *O->Order;
  if (fits(Order, Uses.size()))
    for (unsigned Place : reverse(Order))
      Uses[Place]->set(O->Used);
}

// Gives the uses of each value that a walk meets the order stated for it, or else the default one. With
// `Only`, other values are left alone.
static void arrangeUses(ArrayRef<UseOrder> Orders, function_ref<void(ReadersWalk &)> Run,
                        const DenseSet<Value *> *Only = nullptr) {
  DenseMap<Value *, ArrayRef<unsigned>> Stated(Orders.size());
  for (const UseOrder &O : Orders)
    Stated[O.Used] = *O.Order;
  auto Arrange = [&](Value *V, Function *, MutableArrayRef<RankedUse> Uses) {
    if (Only && !Only->contains(V))
      return;
    ArrayRef<unsigned> Order = Stated.lookup(V);
    bool Fits = fits(Order, Uses.size());
    if (!Fits && is_sorted(Uses))
      return;
    sort(Uses);
    // Setting a use again moves it to the front.
    for (size_t Index : reverse(seq(Uses.size())))
      Uses[Fits ? Order[Index] : Index].Place->set(V);
  };
  ReadersWalk Walk(Arrange);
  Run(Walk);
}

extern "C" void llbridge_set_use_orders(Module *M, const Slice<UseOrder> *Orders) {
  arrangeUses(**Orders, [&](ReadersWalk &Walk) { Walk.run(*M); });
}
