// Replacing some of a module's globals and bodies, while the rest of it stays as it is.

#include "ffi.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"

// Calls `Visit` on each use, by a global or its body, of something that other globals can use too.
template <typename Fn> static void forEachSharedUse(GlobalValue &Owner, Fn Visit) {
  auto VisitUser = [&](User &U) {
    for (Use &Operand : U.operands())
      if (isa_and_nonnull<Constant>(Operand.get()) && !isa<ConstantData>(Operand.get()))
        Visit(Operand);
  };
  VisitUser(Owner);
  if (auto *F = dyn_cast<Function>(&Owner))
    for (Instruction &I : instructions(F))
      VisitUser(I);
}

// Keeps the order of the uses of globals and constants. Where an owner is written anew, its nth use
// of a value takes the place that its nth use had. Any further use goes first, as new ones do.
class SharedUseOrder {
  // The place of each use in its list, from 1.
  DenseMap<const Use *, unsigned> Places;
  DenseSet<Value *> Numbered;
  // For each owner, what it used and the place of that use.
  DenseMap<GlobalValue *, SmallVector<std::pair<Value *, unsigned>, 0>> Vacated;

public:
  // Must see every owner before any of them changes.
  void remember(GlobalValue &Owner) {
    auto &Uses = Vacated[&Owner];
    forEachSharedUse(Owner, [&](Use &Operand) {
      unsigned Place = 0;
      if (Numbered.insert(Operand.get()).second)
        for (Use &U : Operand->uses())
          Places[&U] = ++Place;
      Uses.emplace_back(Operand.get(), Places.lookup(&Operand));
      // Its memory may come to hold another use.
      Places.erase(&Operand);
    });
  }

  void restore(ArrayRef<GlobalValue *> Owners) {
    DenseSet<Value *> Used;
    DenseMap<Value *, SmallVector<unsigned, 2>> Free;
    for (GlobalValue *Owner : Owners) {
      Free.clear();
      for (auto [V, Place] : reverse(Vacated[Owner]))
        Free[V].push_back(Place);
      forEachSharedUse(*Owner, [&](Use &Operand) {
        auto &Left = Free[Operand.get()];
        Places[&Operand] = Left.empty() ? 0 : Left.pop_back_val();
        Used.insert(Operand.get());
      });
    }
    SmallVector<std::pair<unsigned, Use *>> Uses;
    for (Value *V : Used) {
      Uses.clear();
      for (Use &U : V->uses())
        Uses.emplace_back(Places.lookup(&U), &U);
      if (is_sorted(Uses, less_first()))
        continue;
      stable_sort(Uses, less_first());
      // Setting a use again moves it to the front.
      for (auto &Entry : reverse(Uses))
        Entry.second->set(V);
    }
  }
};

// Gives `Old` the properties of `New`, if one object can have both in turn.
static bool takeProperties(GlobalValue &Old, GlobalValue &New) {
  auto *Variable = dyn_cast<GlobalVariable>(&Old);
  if (Old.getValueID() != New.getValueID() || Old.getType() != New.getType() ||
      Old.getValueType() != New.getValueType() ||
      (Variable && Variable->getCodeModel() != cast<GlobalVariable>(New).getCodeModel()))
    return false;
  Old.setDLLStorageClass(GlobalValue::DefaultStorageClass);
  Old.setLinkage(New.getLinkage());
  if (Variable) {
    Variable->copyAttributesFrom(cast<GlobalVariable>(&New));
    Variable->setConstant(cast<GlobalVariable>(New).isConstant());
  } else if (auto *F = dyn_cast<Function>(&Old)) {
    F->copyAttributesFrom(cast<Function>(&New));
  } else if (auto *Alias = dyn_cast<GlobalAlias>(&Old)) {
    Alias->copyAttributesFrom(cast<GlobalAlias>(&New));
  } else {
    cast<GlobalIFunc>(Old).copyAttributesFrom(cast<GlobalIFunc>(&New));
  }
  if (auto *Object = dyn_cast<GlobalObject>(&Old))
    Object->setComdat(cast<GlobalObject>(New).getComdat());
  return true;
}

// Has the constant that is the address of `Old` stand for `New`, and so keep the order of its uses.
static void moveAddress(BasicBlock &Old, BasicBlock &New) {
  BlockAddress *Kept = BlockAddress::lookup(&Old), *Second = BlockAddress::lookup(&New);
  if (Kept && Second && Kept->getType() == Second->getType()) {
    Second->replaceAllUsesWith(Kept);
    Second->destroyConstant();
  }
  Old.replaceAllUsesWith(&New);
}

// Puts the globals of one kind in the order that they have among `All`, by `MoveToEnd`.
template <typename Kind, typename Range, typename Fn>
static void orderGlobals(ArrayRef<Value *> All, Range &&Present, Fn MoveToEnd) {
  auto Wanted = to_vector(make_filter_range(All, [](Value *V) { return isa<Kind>(V); }));
  size_t InOrder = 0;
  for (Kind &G : Present)
    InOrder += InOrder < Wanted.size() && Wanted[InOrder] == &G;
  for (Value *V : drop_begin(Wanted, InOrder))
    MoveToEnd(cast<Kind>(V));
}

struct Rewrite {
  struct Emptied {
    std::string Name;
    // What stands for it from now on: itself, another global, or nothing.
    GlobalValue *Heir = nullptr;
  };

  Module &M;
  SharedUseOrder Order;
  MapVector<GlobalValue *, Emptied> Globals;
  // The blocks whose address is taken stay, empty, until it is known which new block has it.
  MapVector<BasicBlock *, BasicBlock *> Blocks;

  Rewrite(Module &M) : M(M) {}

  void empty(GlobalValue &G) {
    Globals[&G].Name = G.getName().str();
    G.setName("");
    if (auto *Object = dyn_cast<GlobalObject>(&G))
      Object->clearMetadata();
    if (auto *F = dyn_cast<Function>(&G))
      emptyFunction(*F);
    else if (auto *Variable = dyn_cast<GlobalVariable>(&G))
      Variable->setInitializer(nullptr);
    else
      G.dropAllReferences();
  }

  void emptyFunction(Function &F) {
    F.setPersonalityFn(nullptr);
    F.setPrefixData(nullptr);
    F.setPrologueData(nullptr);
    for (Argument &Parameter : F.args())
      Parameter.setName("");
    for (Instruction &I : instructions(F)) {
      I.dropDbgRecords();
      I.dropAllReferences();
    }
    for (BasicBlock &Block : make_early_inc_range(F)) {
      if (!Block.hasAddressTaken()) {
        Block.eraseFromParent();
        continue;
      }
      Block.setName("");
      Block.erase(Block.begin(), Block.end());
      Blocks[&Block] = nullptr;
    }
  }

  // Erases what has been replaced or is gone, and gives the globals that were written anew.
  SmallVector<GlobalValue *> eraseLeftovers() {
    for (auto [Old, New] : Blocks) {
      if (New)
        moveAddress(*Old, *New);
      Old->eraseFromParent();
    }
    SmallVector<GlobalValue *> Heirs;
    for (auto &[Old, State] : Globals) {
      if (State.Heir)
        Heirs.push_back(State.Heir);
      if (State.Heir == Old)
        continue;
      Old->removeDeadConstantUsers();
      if (State.Heir && State.Heir->getType() == Old->getType())
        Old->replaceAllUsesWith(State.Heir);
      else if (!Old->use_empty())
        Old->replaceAllUsesWith(PoisonValue::get(Old->getType()));
      Old->eraseFromParent();
    }
    Globals.clear();
    return Heirs;
  }
};

extern "C" Rewrite *llbridge_rewrite_begin(Module *M, const Slice<Value *> *Stale) {
  auto *R = new Rewrite(*M);
  SetVector<GlobalValue *> Globals;
  for (Value *V : **Stale)
    if (auto *G = dyn_cast<GlobalValue>(V); G && G->getParent() == M && Globals.insert(G))
      R->Order.remember(*G);
  for (GlobalValue *G : Globals)
    R->empty(*G);
  return R;
}

extern "C" Value *llbridge_rewrite_global(Rewrite *R, Value *OldValue, Value *NewValue) {
  auto *Old = dyn_cast<GlobalValue>(OldValue), *New = dyn_cast<GlobalValue>(NewValue);
  auto Found = R->Globals.find(Old);
  if (!New || Found == R->Globals.end() || Found->second.Heir)
    return NewValue;
  if (!New->use_empty() || !takeProperties(*Old, *New))
    return Found->second.Heir = New;
  std::string Name = New->getName().str();
  New->eraseFromParent();
  Old->setName(Name);
  return Found->second.Heir = Old;
}

extern "C" void llbridge_rewrite_block(Rewrite *R, Value *Old, Value *New) {
  auto Found = R->Blocks.find(dyn_cast<BasicBlock>(Old));
  if (Found != R->Blocks.end())
    Found->second = dyn_cast<BasicBlock>(New);
}

extern "C" void llbridge_rewrite_finish(Rewrite *R, const Slice<UseOrder> *Orders) {
  SmallVector<GlobalValue *> Heirs = R->eraseLeftovers();
  if (!Orders)
    return;
  DenseSet<Value *> Written(Heirs.begin(), Heirs.end());
  arrangeUses(R->M, **Orders, [&](Value *V, Function *Owner) {
    auto *Block = dyn_cast<BasicBlock>(V);
    return !isa<Constant>(V) && Written.contains(Block ? Block->getParent() : Owner);
  });
  R->Order.restore(Heirs);
}

extern "C" void llbridge_rewrite_free(Rewrite *R) {
  // Where the work was given up, another rewrite can find the globals by these names.
  for (auto &[Old, State] : R->Globals)
    if (!State.Heir)
      Old->setName(State.Name);
  delete R;
}

extern "C" void llbridge_order_globals(Module *M, const Slice<Value *> *All) {
  auto IsOurs = [&](Value *V) { return isa<GlobalValue>(V) && cast<GlobalValue>(V)->getParent() == M; };
  auto Ours = to_vector(make_filter_range(**All, IsOurs));
  orderGlobals<GlobalVariable>(Ours, M->globals(), [&](auto *G) { G->removeFromParent(), M->insertGlobalVariable(G); });
  orderGlobals<GlobalAlias>(Ours, M->aliases(), [&](auto *G) { G->removeFromParent(), M->insertAlias(G); });
  orderGlobals<GlobalIFunc>(Ours, M->ifuncs(), [&](auto *G) { G->removeFromParent(), M->insertIFunc(G); });
  auto &Functions = M->getFunctionList();
  orderGlobals<Function>(Ours, Functions, [&](auto *F) { Functions.splice(Functions.end(), Functions, F->getIterator()); });
}

extern "C" void llbridge_clear_named_metadata(Module *M) {
  for (NamedMDNode &List : make_early_inc_range(M->named_metadata()))
    M->eraseNamedMetadata(&List);
}

extern "C" void llbridge_clear_assembly(Module *M) { BEFORE_23(M->setModuleInlineAsm("");) SINCE_23(M->removeModuleInlineAsm();) }

extern "C" Type *llbridge_find_struct(Module *M, const TypeData *D) {
  StructType *Found = D->Identified ? StructType::getTypeByName(M->getContext(), D->Name.str()) : nullptr;
  bool IsSame = Found && Found->isOpaque() == D->Opaque && Found->isPacked() == D->Packed &&
                Found->elements() == *D->Types;
  return IsSame ? Found : nullptr;
}
