// Variables, functions, aliases, ifuncs and comdats.

#include "ffi.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Intrinsics.h"

enum class GlobalKind : uint8_t { Variable, Function, Alias, IFunc };

// What a global points at. These are set apart from the rest, once every global exists.
struct GlobalOperands {
  Value *Target, *Personality, *Prefix, *Prologue;
};

struct GlobalData {
  GlobalKind Kind;
  uint8_t Linkage, Visibility, DllStorage, ThreadLocal, UnnamedAddr, CodeModel, Sanitizers;
  bool DsoLocal, IsConstant, ExternallyInitialized, HasCollector;
  uint16_t CallingConvention;
  uint32_t AddressSpace;
  uint64_t Alignment, PreferredAlignment;
  Type *ValueType;
  Comdat *Group;
  AttributeList Attributes;
  Bytes Name, Section, Partition, Collector;
};

extern "C" void llbridge_globals(Scratch *S, Module *M, Slice<Value *> *Out) {
  // LLVM makes a function's arguments when they are first asked for, which must not be by two threads at once.
  for (Function &F : *M)
    if (!F.empty())
      F.arg_begin();
  auto All = concat<GlobalValue>(M->globals(), M->aliases(), M->ifuncs(), M->functions());
  *Out = S->map<Value *>(All, [](GlobalValue &G) { return &G; });
}

extern "C" bool llbridge_global_data(Scratch *S, Value *V, GlobalData *D) {
  auto *G = dyn_cast<GlobalValue>(V);
  if (!G)
    return false;
  *D = {};
  D->Kind = isa<GlobalAlias>(G) ? GlobalKind::Alias : GlobalKind::IFunc;
  D->Linkage = G->getLinkage();
  D->Visibility = G->getVisibility();
  D->DllStorage = G->getDLLStorageClass();
  D->ThreadLocal = G->getThreadLocalMode();
  D->UnnamedAddr = uint8_t(G->getUnnamedAddr());
  D->DsoLocal = G->isDSOLocal();
  D->AddressSpace = G->getAddressSpace();
  D->ValueType = G->getValueType();
  D->Name = G->getName();
  D->Partition = G->getPartition();
  if (auto *Object = dyn_cast<GlobalObject>(G)) {
    D->Section = Object->getSection();
    D->Group = Object->getComdat();
  }
  if (auto *Variable = dyn_cast<GlobalVariable>(G)) {
    D->Kind = GlobalKind::Variable;
    D->Alignment = Variable->getAlignment();
    D->IsConstant = Variable->isConstant();
    D->ExternallyInitialized = Variable->isExternallyInitialized();
    D->CodeModel = Variable->getCodeModelRaw();
    if (Variable->hasAttributes()) {
      std::lock_guard Turn(MakingWhileReading);
      D->Attributes = Variable->getAttributesAsList(AttributeList::FunctionIndex);
    }
    if (G->hasSanitizerMetadata()) {
      auto Bits = G->getSanitizerMetadata();
      D->Sanitizers = Bits.NoAddress | Bits.NoHWAddress << 1 | Bits.Memtag << 2 | Bits.IsDynInit << 3;
    }
  } else if (auto *F = dyn_cast<Function>(G)) {
    D->Kind = GlobalKind::Function;
    D->Alignment = F->getAlign() ? F->getAlign()->value() : 0;
    SINCE_23(D->PreferredAlignment = F->getPreferredAlignment() ? F->getPreferredAlignment()->value() : 0;)
    D->CallingConvention = F->getCallingConv();
    D->Attributes = F->getAttributes();
    if ((D->HasCollector = F->hasGC()))
      D->Collector = S->copy<char>(F->getGC());
  }
  return true;
}

extern "C" Type *llbridge_function_type(Value *V) {
  auto *F = dyn_cast<Function>(V);
  return F ? F->getFunctionType() : nullptr;
}

extern "C" void llbridge_global_operands(Value *V, GlobalOperands *O) {
  *O = {};
  if (auto *F = dyn_cast<Function>(V)) {
    O->Personality = F->hasPersonalityFn() ? F->getPersonalityFn() : nullptr;
    O->Prefix = F->hasPrefixData() ? F->getPrefixData() : nullptr;
    O->Prologue = F->hasPrologueData() ? F->getPrologueData() : nullptr;
  } else if (auto *G = dyn_cast<GlobalValue>(V); G && G->getNumOperands()) {
    O->Target = G->getOperand(0);
  }
}

extern "C" void llbridge_global_attachments(Scratch *S, Value *V, Slice<Attachment> *Out) {
  SmallVector<std::pair<unsigned, MDNode *>> All;
  if (auto *Object = dyn_cast<GlobalObject>(V))
    Object->getAllMetadata(All);
  *Out = attachments(*S, All);
}

static GlobalValue *makeGlobal(Module &M, const GlobalData &D) {
  auto External = GlobalValue::ExternalLinkage;
  StringRef Name = D.Name.str();
  if (D.Kind == GlobalKind::Alias)
    return GlobalAlias::create(D.ValueType, D.AddressSpace, External, Name, &M);
  if (D.Kind == GlobalKind::IFunc)
    return GlobalIFunc::create(D.ValueType, D.AddressSpace, External, Name, nullptr, &M);
  if (D.Kind == GlobalKind::Function) {
    auto *F = Function::Create(cast<FunctionType>(D.ValueType), External, D.AddressSpace, Name, &M);
    F->setAlignment(MaybeAlign(D.Alignment));
    SINCE_23(F->setPreferredAlignment(MaybeAlign(D.PreferredAlignment));)
    F->setCallingConv(D.CallingConvention);
    F->setAttributes(D.Attributes);
    if (D.HasCollector)
      F->setGC(D.Collector.str().str());
    return F;
  }
  auto *V = new GlobalVariable(M, D.ValueType, D.IsConstant, External, nullptr, Name, nullptr,
                               GlobalValue::NotThreadLocal, D.AddressSpace, D.ExternallyInitialized);
  V->setAlignment(MaybeAlign(D.Alignment));
  V->setAttributes(D.Attributes.getFnAttrs());
  if (D.CodeModel)
    V->setCodeModel(CodeModel::Model(D.CodeModel - 1));
  if (D.Sanitizers) {
    GlobalValue::SanitizerMetadata Bits;
    Bits.NoAddress = D.Sanitizers, Bits.NoHWAddress = D.Sanitizers >> 1;
    Bits.Memtag = D.Sanitizers >> 2, Bits.IsDynInit = D.Sanitizers >> 3;
    V->setSanitizerMetadata(Bits);
  }
  return V;
}

extern "C" OrError llbridge_add_global(Module *M, const GlobalData *D) {
  auto Linkage = GlobalValue::LinkageTypes(D->Linkage);
  bool IsSignature = D->ValueType->isFunctionTy();
  REQUIRE(D->Kind != GlobalKind::Function || IsSignature, "a function needs a function type");
  REQUIRE(IsSignature ? D->Kind != GlobalKind::Variable : PointerType::isValidElementType(D->ValueType),
          "a global cannot have this type");
  BEFORE_23(REQUIRE(!D->PreferredAlignment, LACKS("'prefalign'"));)
  for (uint64_t Alignment : {D->Alignment, D->PreferredAlignment})
    REQUIRE(!Alignment || isAlignment(Alignment), "an alignment is a power of two, up to 4294967296");
  REQUIRE(isUInt<24>(D->AddressSpace), "an address space has at most 24 bits");
  REQUIRE(D->CallingConvention <= CallingConv::MaxID, "a calling convention is at most 1023");
  REQUIRE(!GlobalValue::isLocalLinkage(Linkage) || (!D->Visibility && !D->DllStorage),
          "a symbol with local linkage has default visibility and DLL storage");
  REQUIRE(!D->Name.str().contains('\0'), "a name cannot hold a NUL byte");
  REQUIRE(!D->Name.Size || !M->getNamedValue(D->Name.str()), "the name is taken");
  GlobalValue *G = makeGlobal(*M, *D);
  G->setLinkage(Linkage);
  G->setVisibility(GlobalValue::VisibilityTypes(D->Visibility));
  G->setDLLStorageClass(GlobalValue::DLLStorageClassTypes(D->DllStorage));
  G->setThreadLocalMode(GlobalValue::ThreadLocalMode(D->ThreadLocal));
  G->setUnnamedAddr(GlobalValue::UnnamedAddr(D->UnnamedAddr));
  G->setPartition(D->Partition.str());
  G->setDSOLocal(D->DsoLocal || G->isImplicitDSOLocal());
  if (auto *Object = dyn_cast<GlobalObject>(G)) {
    Object->setSection(D->Section.str());
    Object->setComdat(D->Group);
  }
  return success(G);
}

extern "C" OrError llbridge_set_global_operands(Value *V, const GlobalOperands *O) {
  for (Value *Operand : {O->Target, O->Personality, O->Prefix, O->Prologue})
    REQUIRE(!Operand || isa<Constant>(Operand), "a global can only point at constants");
  auto *Target = cast_or_null<Constant>(O->Target);
  if (auto *F = dyn_cast<Function>(V)) {
    F->setPersonalityFn(cast_or_null<Constant>(O->Personality));
    F->setPrefixData(cast_or_null<Constant>(O->Prefix));
    F->setPrologueData(cast_or_null<Constant>(O->Prologue));
  } else if (auto *Variable = dyn_cast<GlobalVariable>(V)) {
    REQUIRE(!Target || Target->getType() == Variable->getValueType(),
            "the initialiser does not have the variable's type");
    Variable->setInitializer(Target);
  } else {
    REQUIRE((isa<GlobalAlias, GlobalIFunc>(V)) && Target && Target->getType()->isPointerTy(),
            "an alias or ifunc needs a pointer as its target");
    cast<GlobalValue>(V)->setOperand(0, Target);
  }
  return success(nullptr);
}

extern "C" OrError llbridge_attach_to_global(Value *V, unsigned Kind, MDNode *Node) {
  auto *Object = dyn_cast<GlobalObject>(V);
  REQUIRE(Object, "only variables, functions and ifuncs have attachments");
  Object->addMetadata(Kind, *Node);
  return success(nullptr);
}

extern "C" void llbridge_children(Scratch *S, Value *V, bool Arguments, Slice<Value *> *Out) {
  auto Address = [](Value &Child) { return &Child; };
  if (auto *F = dyn_cast<Function>(V))
    *Out = Arguments ? S->map<Value *>(F->args(), Address) : S->map<Value *>(*F, Address);
  else if (auto *Block = dyn_cast<BasicBlock>(V); Block && !Arguments) {
    SmallVector<Value *, 64> All;
    for (Instruction &I : *Block) {
      // These lie far apart, and whoever lists instructions is about to read them.
      __builtin_prefetch(I.op_begin());
      __builtin_prefetch(I.DebugMarker);
      if (auto *Location = reinterpret_cast<const char *>(I.getDebugLoc().getAsMDNode()))
        __builtin_prefetch(Location), __builtin_prefetch(Location - 32); // Its operands come before it.
      All.push_back(&I);
    }
    *Out = S->copy<Value *>(All);
  }
}

extern "C" OrError llbridge_append_block(Value *V) {
  auto *F = dyn_cast<Function>(V);
  REQUIRE(F, "a block goes in a function");
  return success(BasicBlock::Create(F->getContext(), "", F));
}

extern "C" void llbridge_delete_blocks(Value *V) {
  auto *F = dyn_cast<Function>(V);
  if (!F || any_of(*F, [](BasicBlock &Block) { return Block.hasAddressTaken(); }))
    return;
  for (Instruction &I : instructions(*F))
    dropUses(I);
  F->erase(F->begin(), F->end());
}

extern "C" Value *llbridge_named_global(Module *M, const Bytes *Name) { return M->getNamedValue(Name->str()); }

extern "C" Value *llbridge_parent(Value *V) {
  if (auto *I = dyn_cast<Instruction>(V))
    return I->getParent();
  auto *Block = dyn_cast<BasicBlock>(V);
  return Block ? Block->getParent() : nullptr;
}

extern "C" bool llbridge_has_address_taken(Value *V) {
  auto *Block = dyn_cast<BasicBlock>(V);
  return Block && Block->hasAddressTaken();
}

extern "C" OrError llbridge_name_local(Value *V, const char *Name, size_t Size) {
  REQUIRE((isa<Argument, BasicBlock>(V)) && !V->hasName(), "only a new argument or block can be named");
  REQUIRE(!StringRef(Name, Size).contains('\0'), "a name cannot hold a NUL byte");
  V->setName(StringRef(Name, Size));
  return success(nullptr);
}

struct ComdatData {
  Comdat *Handle;
  Bytes Name;
  uint8_t Selection;
};

extern "C" void llbridge_comdats(Scratch *S, Module *M, Slice<ComdatData> *Out) {
  *Out = S->map<ComdatData>(M->getComdatSymbolTable(), [](auto &Entry) {
    return ComdatData{&Entry.second, Entry.getKey(), uint8_t(Entry.second.getSelectionKind())};
  });
}

extern "C" Comdat *llbridge_comdat(Module *M, const char *Name, size_t Size, uint8_t Selection) {
  Comdat *Group = M->getOrInsertComdat({Name, Size});
  Group->setSelectionKind(Comdat::SelectionKind(Selection));
  return Group;
}

extern "C" bool llbridge_is_intrinsic(const char *Name, size_t Size) {
  StringRef Text(Name, Size);
  return Text.starts_with("llvm.") && intrinsicNamed(Text) != Intrinsic::not_intrinsic;
}

extern "C" OrError llbridge_declare_intrinsic(Module *M, const char *Name, size_t Size, Type *CallType) {
  auto *Call = dyn_cast<FunctionType>(CallType);
  REQUIRE(Call && llbridge_is_intrinsic(Name, Size), "LLVM has no such intrinsic");
  Intrinsic::ID ID = intrinsicNamed({Name, Size});
  SmallVector<Type *> Overloads;
  // A variadic intrinsic's own parameters are some prefix of the call's.
  FunctionType *Signature = Call;
  for (size_t Fixed = 0; !matchIntrinsic(ID, Signature, Overloads); ++Fixed) {
    REQUIRE(Fixed <= Call->getNumParams(), "the operands and result do not match the intrinsic");
    Signature = FunctionType::get(Call->getReturnType(), Call->params().take_front(Fixed), true);
    Overloads.clear();
  }
  std::string Mangled = Intrinsic::getName(ID, Overloads, M, Signature);
  GlobalValue *Existing = M->getNamedValue(Mangled);
  REQUIRE(!Existing || (isa<Function>(Existing) && Existing->getValueType() == Signature),
          "the module declares the intrinsic's name with another type");
  return success(declareIntrinsic(*M, ID, Overloads));
}

extern "C" void *llbridge_intrinsic_attributes(const char *Name, size_t Size, Type *T) {
  auto *Signature = dyn_cast<FunctionType>(T);
  SmallVector<Type *> Overloads;
  if (!Signature || !llbridge_is_intrinsic(Name, Size))
    return nullptr;
  Intrinsic::ID ID = intrinsicNamed({Name, Size});
  if (!matchIntrinsic(ID, Signature, Overloads))
    return nullptr;
  return bit_cast<void *>(attributesOfIntrinsic(ID, Signature));
}
