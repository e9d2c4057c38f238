// Replacing some of a module's globals and bodies, while the rest of it stays as it is.

#include "ffi.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/InstIterator.h"

// Keeps the order of the uses of globals and constants. Where a global is written anew, its nth use
// of a value takes the place that its nth use had. Any further use goes first, as new ones do.
class SharedUseOrder {
  // The place of each use in its list, from 1.
  DenseMap<const Use *, unsigned> Places;
  DenseSet<Value *> Numbered;

  static bool isShared(const Use &U) { return isa_and_nonnull<Constant>(U.get()) && !isa<ConstantData>(U.get()); }

public:
  // The uses by one global's operands, or by its body.
  struct Group {
    // What the old ones used, and their places.
    SmallVector<std::pair<Value *, unsigned>, 0> Old;
    SmallVector<Use *, 0> New;

    void add(User &U) {
      for (Use &Operand : make_filter_range(U.operands(), isShared))
        New.push_back(&Operand);
    }
  };

  // Must see a user before it loses its operands.
  void vacate(User &U, Group &Uses) {
    for (Use &Operand : make_filter_range(U.operands(), isShared)) {
      unsigned Place = 0;
      if (Numbered.insert(Operand.get()).second)
        for (Use &Other : Operand->uses())
          Places[&Other] = ++Place;
      Uses.Old.emplace_back(Operand.get(), Places.lookup(&Operand));
      // Its memory may come to hold another use.
      Places.erase(&Operand);
    }
  }

  void restore(ArrayRef<Group *> Groups) {
    DenseSet<Value *> Used;
    DenseMap<Value *, SmallVector<unsigned, 2>> Free;
    for (Group *Uses : Groups) {
      Free.clear();
      for (auto [V, Place] : reverse(Uses->Old))
        Free[V].push_back(Place);
      for (Use *U : Uses->New) {
        auto &Left = Free[U->get()];
        Places[U] = Left.empty() ? 0 : Left.pop_back_val();
        Used.insert(U->get());
      }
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

// Keeps the order in which the `#dbg_assign` records of one `DIAssignID` were made. Not even bitcode has it,
// but the code generator's locations of variables depend on it.
class AssignmentOrder {
  using Records = SmallVector<DbgVariableRecord *, 2>;
  // For each id, the places of its records in the text, oldest first.
  DenseMap<DIAssignID *, SmallVector<unsigned, 2>> Orders;

  static DenseMap<DIAssignID *, Records> recordsIn(Function &F) {
    DenseMap<DIAssignID *, Records> Found;
    for (Instruction &I : instructions(F))
      for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
        if (auto *Id = dyn_cast_or_null<DIAssignID>(Record.isDbgAssign() ? Record.getRawAssignID() : nullptr))
          Found[Id].push_back(&Record);
    return Found;
  }

public:
  void save(Function &F) {
    for (auto &[Id, InText] : recordsIn(F)) {
      if (InText.size() < 2)
        continue;
      SmallDenseMap<DbgVariableRecord *, unsigned> Places;
      for (unsigned Place = 0; Place < InText.size(); ++Place)
        Places[InText[Place]] = Place;
      auto NewestFirst = Id->getAllDbgVariableRecordUsers();
      for (DbgVariableRecord *Record : reverse(NewestFirst))
        if (Places.contains(Record))
          Orders[Id].push_back(Places[Record]);
    }
  }

  void restore(Function &F) const {
    if (Orders.empty())
      return;
    for (auto &[Id, InText] : recordsIn(F)) {
      auto Order = Orders.find(Id);
      if (Order == Orders.end() || Order->second.size() != InText.size())
        continue;
      // Setting the id again makes a record the newest.
      for (unsigned Place : Order->second)
        InText[Place]->setAssignId(Id);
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

// Each body is deleted just before its successor is made, and finished just after. The new one then
// takes the memory of the old one, and all work on it finds that in the cache.
struct Rewrite {
  struct Stale {
    std::string Name;
    // What stands for it from now on: itself, another global, or nothing.
    GlobalValue *Heir = nullptr;
    bool HasOldBody = true;
    SharedUseOrder::Group Operands, Body;
    AssignmentOrder Assignments;
  };

  Module &M;
  SharedUseOrder Order;
  MapVector<GlobalValue *, Stale> Globals;
  // The blocks whose address is taken stay, empty, until it is known which new block has it.
  MapVector<BasicBlock *, BasicBlock *> Blocks;

  Rewrite(Module &M) : M(M) {}

  Stale *find(Value *V) {
    auto Found = Globals.find(dyn_cast_or_null<GlobalValue>(V));
    return Found == Globals.end() ? nullptr : &Found->second;
  }

  void emptyHeader(GlobalValue &G) {
    Stale &State = Globals[&G];
    State.Name = G.getName().str();
    Order.vacate(G, State.Operands);
    G.setName("");
    if (auto *Object = dyn_cast<GlobalObject>(&G))
      Object->clearMetadata();
    if (auto *F = dyn_cast<Function>(&G)) {
      F->setPersonalityFn(nullptr);
      F->setPrefixData(nullptr);
      F->setPrologueData(nullptr);
    } else if (auto *Variable = dyn_cast<GlobalVariable>(&G)) {
      Variable->setInitializer(nullptr);
    } else {
      G.dropAllReferences();
    }
  }

  void emptyBody(Value *V) {
    auto *F = dyn_cast<Function>(V);
    Stale *State = find(F);
    if (!State || !std::exchange(State->HasOldBody, false))
      return;
    for (Argument &Parameter : F->args())
      Parameter.setName("");
    State->Assignments.save(*F);
    for (Instruction &I : instructions(*F)) {
      Order.vacate(I, State->Body);
      dropUses(I);
    }
    for (BasicBlock &Block : make_early_inc_range(*F)) {
      if (!Block.hasAddressTaken()) {
        Block.eraseFromParent();
        continue;
      }
      Block.setName("");
      Block.erase(Block.begin(), Block.end());
      Blocks.insert({&Block, nullptr});
    }
  }

  // Erases what has been replaced or is gone.
  void eraseLeftovers() {
    for (auto &Entry : Globals)
      emptyBody(Entry.first);
    for (auto [Old, New] : Blocks) {
      if (New)
        moveAddress(*Old, *New);
      Old->eraseFromParent();
    }
    for (auto &[Old, State] : Globals) {
      if (State.Heir == Old)
        continue;
      Old->removeDeadConstantUsers();
      if (State.Heir && State.Heir->getType() == Old->getType())
        Old->replaceAllUsesWith(State.Heir);
      else if (!Old->use_empty())
        Old->replaceAllUsesWith(PoisonValue::get(Old->getType()));
      Old->eraseFromParent();
    }
  }

  void restoreOrders(ArrayRef<UseOrder> Orders) {
    // Constants use these blocks too, so their order could not be set along with their function's.
    DenseSet<Value *> Addressed;
    for (auto [Old, New] : Blocks)
      if (New)
        Addressed.insert(New);
    if (!Addressed.empty())
      arrangeUses(Orders, [&](ReadersWalk &Walk) { Walk.run(M); }, &Addressed);
    SmallVector<SharedUseOrder::Group *> Groups;
    for (auto &[Old, State] : Globals) {
      if (!State.Heir)
        continue;
      State.Operands.add(*State.Heir);
      Groups.append({&State.Operands, &State.Body});
    }
    Order.restore(Groups);
  }
};

extern "C" Rewrite *llbridge_rewrite_begin(Module *M, const Slice<Value *> *Stale) {
  auto *R = new Rewrite(*M);
  for (Value *V : **Stale)
    if (auto *G = dyn_cast<GlobalValue>(V); G && G->getParent() == M && !R->find(G))
      R->emptyHeader(*G);
  return R;
}

extern "C" Value *llbridge_rewrite_global(Rewrite *R, Value *OldValue, Value *NewValue) {
  auto *Old = dyn_cast<GlobalValue>(OldValue), *New = dyn_cast<GlobalValue>(NewValue);
  Rewrite::Stale *State = R->find(Old);
  if (!New || !State || State->Heir)
    return NewValue;
  if (!New->use_empty() || !takeProperties(*Old, *New))
    return State->Heir = New;
  std::string Name = New->getName().str();
  New->eraseFromParent();
  Old->setName(Name);
  return State->Heir = Old;
}

extern "C" void llbridge_rewrite_start_body(Rewrite *R, Value *V) { R->emptyBody(V); }

extern "C" void llbridge_rewrite_finish_body(Rewrite *R, Value *V, const Slice<UseOrder> *Orders) {
  auto *F = dyn_cast<Function>(V);
  if (!F)
    return;
  arrangeUses(**Orders, [&](ReadersWalk &Walk) { Walk.runOnLocals(*F); });
  Rewrite::Stale *State = R->find(F);
  if (!State)
    return;
  State->Assignments.restore(*F);
  for (Instruction &I : instructions(*F))
    State->Body.add(I);
}

extern "C" void llbridge_rewrite_block(Rewrite *R, Value *OldValue, Value *New) {
  auto *Old = dyn_cast<BasicBlock>(OldValue);
  if (Old && Old->hasAddressTaken() && R->find(Old->getParent()))
    R->Blocks[Old] = dyn_cast<BasicBlock>(New);
}

extern "C" void llbridge_rewrite_finish(Rewrite *R, const Slice<UseOrder> *Orders) {
  R->eraseLeftovers();
  R->restoreOrders(**Orders);
  R->Globals.clear();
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
  auto MoveFunction = [&](Function *F) { Functions.splice(Functions.end(), Functions, F->getIterator()); };
  orderGlobals<Function>(Ours, Functions, MoveFunction);
}

extern "C" void llbridge_clear_named_metadata(Module *M) {
  for (NamedMDNode &List : make_early_inc_range(M->named_metadata()))
    M->eraseNamedMetadata(&List);
}

extern "C" void llbridge_clear_assembly(Module *M) {
  BEFORE_23(M->setModuleInlineAsm("");)
  SINCE_23(M->removeModuleInlineAsm();)
}

extern "C" Type *llbridge_find_struct(Module *M, const TypeData *D) {
  StructType *Found = D->Identified ? StructType::getTypeByName(M->getContext(), D->Name.str()) : nullptr;
  bool IsSame = Found && Found->isOpaque() == D->Opaque && Found->isPacked() == D->Packed &&
                Found->elements() == *D->Types;
  return IsSame ? Found : nullptr;
}
