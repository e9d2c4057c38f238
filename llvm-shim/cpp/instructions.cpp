// Instructions, read and made in one crossing each. Nothing is folded.

#include "ffi.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

// Each flag: its bit, a class that has it, and the accessors.
#define INSTRUCTION_FLAGS(X)                                                                       \
  X(0, OverflowingBinaryOperator, Instruction, hasNoUnsignedWrap, setHasNoUnsignedWrap)            \
  X(1, OverflowingBinaryOperator, Instruction, hasNoSignedWrap, setHasNoSignedWrap)                \
  X(0, TruncInst, TruncInst, hasNoUnsignedWrap, setHasNoUnsignedWrap)                              \
  X(1, TruncInst, TruncInst, hasNoSignedWrap, setHasNoSignedWrap)                                  \
  X(2, PossiblyExactOperator, Instruction, isExact, setIsExact)                                    \
  X(3, PossiblyDisjointInst, PossiblyDisjointInst, isDisjoint, setIsDisjoint)                      \
  X(4, PossiblyNonNegInst, Instruction, hasNonNeg, setNonNeg)                                      \
  X(5, ICmpInst, ICmpInst, hasSameSign, setSameSign)                                               \
  X(6, LoadInst, LoadInst, isVolatile, setVolatile)                                                \
  X(6, StoreInst, StoreInst, isVolatile, setVolatile)                                              \
  X(6, AtomicRMWInst, AtomicRMWInst, isVolatile, setVolatile)                                      \
  X(6, AtomicCmpXchgInst, AtomicCmpXchgInst, isVolatile, setVolatile)                              \
  X(7, AtomicCmpXchgInst, AtomicCmpXchgInst, isWeak, setWeak)                                      \
  X(8, AllocaInst, AllocaInst, isUsedWithInAlloca, setUsedWithInAlloca)                            \
  X(9, AllocaInst, AllocaInst, isSwiftError, setSwiftError)                                        \
  X(10, LandingPadInst, LandingPadInst, isCleanup, setCleanup)

struct Bundle {
  Bytes Tag;
  size_t Size;
};

struct Properties {
  uint8_t Opcode, FastMath, AddressFlags, Variant, Ordering, FailureOrdering, SyncScope;
  uint16_t Flags, CallingConvention;
  uint64_t Alignment;
  Type *ElementType;
  AttributeList Attributes;
};

struct InstructionData {
  Properties P;
  Type *Ty;
  Bytes Name;
  MDNode *Location;
  Slice<Value *> Operands, Blocks;
  Slice<int> Indices;
  Slice<Bundle> Bundles;
  Slice<Attachment> Attachments;
  bool HasRecords;
};

template <typename Access> static void readAccess(Access *I, Properties &P) {
  P.Alignment = I->getAlign().value();
  P.SyncScope = I->getSyncScopeID();
  if constexpr (std::is_same_v<Access, AtomicCmpXchgInst>) {
    P.Ordering = uint8_t(I->getSuccessOrdering());
    P.FailureOrdering = uint8_t(I->getFailureOrdering());
  } else {
    P.Ordering = uint8_t(I->getOrdering());
  }
}

static void readSpecifics(Scratch &S, Instruction *I, InstructionData &D) {
  Properties &P = D.P;
  if (auto *Load = dyn_cast<LoadInst>(I)) {
    readAccess(Load, P);
  } else if (auto *Store = dyn_cast<StoreInst>(I)) {
    readAccess(Store, P);
  } else if (auto *Call = dyn_cast<CallBase>(I)) {
    P.ElementType = Call->getFunctionType();
    P.CallingConvention = Call->getCallingConv();
    P.Attributes = Call->getAttributes();
    if (auto *Plain = dyn_cast<CallInst>(I))
      P.Variant = Plain->getTailCallKind();
    D.Bundles = S.map<Bundle>(Call->bundle_op_infos(), [](auto &B) {
      return Bundle{B.Tag->getKey(), B.End - B.Begin};
    });
  } else if (auto *GEP = dyn_cast<GetElementPtrInst>(I)) {
    P.ElementType = GEP->getSourceElementType();
    P.AddressFlags = GEP->getNoWrapFlags().getRaw();
  } else if (auto *Compare = dyn_cast<CmpInst>(I)) {
    P.Variant = Compare->getPredicate();
  } else if (auto *Phi = dyn_cast<PHINode>(I)) {
    D.Blocks = S.copy<Value *>(Phi->blocks());
  } else if (auto *Alloca = dyn_cast<AllocaInst>(I)) {
    P.ElementType = Alloca->getAllocatedType();
    P.Alignment = Alloca->getAlign().value();
  } else if (auto *Extract = dyn_cast<ExtractValueInst>(I)) {
    D.Indices = S.copy<int>(Extract->indices());
  } else if (auto *Insert = dyn_cast<InsertValueInst>(I)) {
    D.Indices = S.copy<int>(Insert->indices());
  } else if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(I)) {
    D.Indices = S.copy<int>(Shuffle->getShuffleMask());
  } else if (auto *Update = dyn_cast<AtomicRMWInst>(I)) {
    readAccess(Update, P);
    P.Variant = Update->getOperation();
  } else if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(I)) {
    readAccess(Exchange, P);
  } else if (auto *Fence = dyn_cast<FenceInst>(I)) {
    P.Ordering = uint8_t(Fence->getOrdering());
    P.SyncScope = Fence->getSyncScopeID();
  }
}

// The operands of a terminator that are not its successors; a switch's case values count too.
static SmallVector<Value *> valuesOfTerminator(Instruction *I) {
  SmallVector<Value *> Values;
  if (auto *Call = dyn_cast<CallBase>(I)) {
    Values.append(Call->data_operands_begin(), Call->data_operands_end());
    Values.push_back(Call->getCalledOperand());
    return Values;
  }
  if (I->getNumOperands() > I->getNumSuccessors())
    Values.push_back(I->getOperand(0));
  if (auto *Switch = dyn_cast<SwitchInst>(I))
    for (auto Case : Switch->cases())
      Values.push_back(Case.getCaseValue());
  return Values;
}

extern "C" InstructionData *llbridge_instruction_data(Scratch *S, Value *V) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I)
    return nullptr;
  if (I->getParent())
    __builtin_prefetch(I->getNextNode());
  auto *D = new (S->Arena.Allocate<InstructionData>()) InstructionData; // Its slices start empty.
  D->P = {};
  D->P.Opcode = I->getOpcode();
  D->P.SyncScope = SyncScope::System;
  D->Ty = I->getType();
  if (I->hasName())
    D->Name = I->getName();
  D->Location = I->getDebugLoc().getAsMDNode();
  D->HasRecords = I->hasDbgRecords();
#define READ(BIT, HOLDER, CLASS, GET, SET)                                                         \
  if (isa<HOLDER>(I) && static_cast<CLASS *>(I)->GET())                                            \
    D->P.Flags |= 1 << BIT;
  INSTRUCTION_FLAGS(READ)
#undef READ
  if (I->getRawSubclassOptionalData() && isa<FPMathOperator>(I))
    D->P.FastMath = I->getRawSubclassOptionalData();
  if (I->isTerminator()) {
    D->Operands = S->copy<Value *>(valuesOfTerminator(I));
    D->Blocks = S->map<Value *>(seq(I->getNumSuccessors()), [&](unsigned N) { return I->getSuccessor(N); });
    if (auto *Switch = dyn_cast<CatchSwitchInst>(I))
      D->P.Variant = Switch->hasUnwindDest();
  } else {
    D->Operands = S->copy<Value *>(I->operands());
  }
  readSpecifics(*S, I, *D);
  if (I->hasMetadataOtherThanDebugLoc()) {
    SmallVector<std::pair<unsigned, MDNode *>> All;
    I->getAllMetadataOtherThanDebugLoc(All);
    D->Attachments = attachments(*S, All);
  }
  return D;
}

static Made makeCall(const InstructionData &D, ArrayRef<BasicBlock *> Blocks) {
  auto *Signature = dyn_cast_or_null<FunctionType>(D.P.ElementType);
  ArrayRef<Value *> Arguments = *D.Operands;
  REQUIRE(Signature && !Arguments.empty() && Arguments.back()->getType()->isPointerTy(),
          "a call needs a function type and a pointer to call");
  Value *Callee = Arguments.consume_back();
  SmallVector<OperandBundleDef, 1> Bundles;
  for (const Bundle &B : reverse(*D.Bundles)) {
    REQUIRE(B.Size <= Arguments.size(), "the bundles have more operands than the call");
    Bundles.emplace_back(B.Tag.str().str(), Arguments.take_back(B.Size));
    Arguments = Arguments.drop_back(B.Size);
  }
  std::reverse(Bundles.begin(), Bundles.end());
  auto Fixed = Signature->isVarArg() ? Arguments.take_front(Signature->getNumParams()) : Arguments;
  REQUIRE(equal(Signature->params(), map_range(Fixed, [](Value *V) { return V->getType(); })),
          "the arguments do not match the type of the call");
  REQUIRE(D.P.CallingConvention <= CallingConv::MaxID, "a calling convention is at most 1023");
  CallBase *Call;
  if (D.P.Opcode == Instruction::Call) {
    REQUIRE(Blocks.empty() && D.P.Variant <= CallInst::TCK_LAST, "malformed call");
    auto *Plain = CallInst::Create(Signature, Callee, Arguments, Bundles);
    Plain->setTailCallKind(CallInst::TailCallKind(D.P.Variant));
    Call = Plain;
  } else if (D.P.Opcode == Instruction::Invoke) {
    REQUIRE(Blocks.size() == 2, "an invoke has two successors");
    Call = InvokeInst::Create(Signature, Callee, Blocks[0], Blocks[1], Arguments, Bundles);
  } else {
    REQUIRE(!Blocks.empty(), "a callbr needs a successor");
    Call = CallBrInst::Create(Signature, Callee, Blocks[0], Blocks.drop_front(), Arguments, Bundles);
  }
  Call->setCallingConv(D.P.CallingConvention);
  Call->setAttributes(D.P.Attributes);
  return made(Call);
}

#define SHAPE(CONDITION) REQUIRE(CONDITION, "LLVM has no such instruction for these operands and types")

static Made makeTerminator(const InstructionData &D, ArrayRef<BasicBlock *> Blocks) {
  LLVMContext &C = D.Ty->getContext();
  ArrayRef<Value *> Ops = *D.Operands;
  Value *First = Ops.empty() ? nullptr : Ops[0];
  bool OneToken = Ops.size() == 1 && First->getType()->isTokenTy();
  switch (D.P.Opcode) {
  case Instruction::Ret:
    SHAPE(Ops.size() <= 1 && Blocks.empty());
    return made(ReturnInst::Create(C, First));
  case Instruction::Br:
    SHAPE(Ops.size() <= 1 && Blocks.size() == Ops.size() + 1);
    return made(First ? BranchInst::Create(Blocks[0], Blocks[1], First) : BranchInst::Create(Blocks[0]));
  case Instruction::Switch: {
    SHAPE(First && Ops.size() == Blocks.size() && First->getType()->isIntegerTy() &&
          all_of(Ops.drop_front(), IsaPred<ConstantInt>));
    auto *Switch = SwitchInst::Create(First, Blocks[0], Ops.size() - 1);
    for (auto [Case, Block] : drop_begin(zip(Ops, Blocks)))
      Switch->addCase(cast<ConstantInt>(Case), Block);
    return made(Switch);
  }
  case Instruction::IndirectBr: {
    SHAPE(Ops.size() == 1 && First->getType()->isPointerTy());
    auto *Branch = IndirectBrInst::Create(First, Blocks.size());
    for (BasicBlock *Block : Blocks)
      Branch->addDestination(Block);
    return made(Branch);
  }
  case Instruction::Resume:
    SHAPE(Ops.size() == 1 && Blocks.empty());
    return made(ResumeInst::Create(First));
  case Instruction::CleanupRet:
    SHAPE(OneToken && Blocks.size() <= 1);
    return made(CleanupReturnInst::Create(First, Blocks.empty() ? nullptr : Blocks[0]));
  case Instruction::CatchRet:
    SHAPE(OneToken && Blocks.size() == 1);
    return made(CatchReturnInst::Create(First, Blocks[0]));
  case Instruction::CatchSwitch: {
    SHAPE(OneToken && Blocks.size() > (D.P.Variant ? 1 : 0));
    BasicBlock *Unwind = D.P.Variant ? Blocks.consume_front() : nullptr;
    auto *Switch = CatchSwitchInst::Create(First, Unwind, Blocks.size());
    for (BasicBlock *Handler : Blocks)
      Switch->addHandler(Handler);
    return made(Switch);
  }
  default:
    SHAPE(Ops.empty() && Blocks.empty());
    return made(new UnreachableInst(C));
  }
}

static Made makeAccess(const InstructionData &D) {
  const Properties &P = D.P;
  ArrayRef<Value *> Ops = *D.Operands;
  auto Ordering = AtomicOrdering(P.Ordering), Failure = AtomicOrdering(P.FailureOrdering);
  REQUIRE(isAlignment(P.Alignment), "an alignment is a power of two, up to 4294967296");
  Align Alignment(P.Alignment);
  auto Takes = [&](size_t Count, size_t Pointer) {
    return Ops.size() == Count && Ops[Pointer]->getType()->isPointerTy();
  };
  switch (P.Opcode) {
  case Instruction::Alloca:
    SHAPE(Ops.size() == 1 && Ops[0]->getType()->isIntegerTy() && D.Ty->isPointerTy() &&
          P.ElementType && P.ElementType->isSized());
    return made(new AllocaInst(P.ElementType, D.Ty->getPointerAddressSpace(), Ops[0], Alignment));
  case Instruction::Load:
    SHAPE(Takes(1, 0) && D.Ty->isSized());
    return made(new LoadInst(D.Ty, Ops[0], "", false, Alignment, Ordering, P.SyncScope));
  case Instruction::Store:
    SHAPE(Takes(2, 1) && Ops[0]->getType()->isSized());
    return made(new StoreInst(Ops[0], Ops[1], false, Alignment, Ordering, P.SyncScope));
  case Instruction::AtomicCmpXchg:
    SHAPE(Takes(3, 0) && Ops[1]->getType() == Ops[2]->getType() && Ops[1]->getType()->isSized());
    REQUIRE(AtomicCmpXchgInst::isValidSuccessOrdering(Ordering) &&
                AtomicCmpXchgInst::isValidFailureOrdering(Failure),
            "invalid ordering for a cmpxchg");
    return made(new AtomicCmpXchgInst(Ops[0], Ops[1], Ops[2], Alignment, Ordering, Failure, P.SyncScope));
  default:
    SHAPE(Takes(2, 0) && Ops[1]->getType()->isSized() && P.Variant <= AtomicRMWInst::LAST_BINOP);
    REQUIRE(isStrongerThanUnordered(Ordering), "invalid ordering for an atomicrmw");
    return made(new AtomicRMWInst(AtomicRMWInst::BinOp(P.Variant), Ops[0], Ops[1], Alignment,
                                  Ordering, P.SyncScope));
  }
}

static Made makeInstruction(const InstructionData &D) {
  const Properties &P = D.P;
  ArrayRef<Value *> Ops = *D.Operands;
  ArrayRef Indices(reinterpret_cast<const unsigned *>(D.Indices.Data), D.Indices.Size);
  REQUIRE(all_of(*D.Blocks, IsaPred<BasicBlock>), "a successor must be a block");
  ArrayRef Blocks(reinterpret_cast<BasicBlock *const *>(D.Blocks.Data), D.Blocks.Size);
  if (P.Opcode == Instruction::Call || P.Opcode == Instruction::Invoke || P.Opcode == Instruction::CallBr)
    return makeCall(D, Blocks);
  bool IsPad = Instruction::isFuncletPad(P.Opcode);
  SHAPE(IsPad || all_of(Ops, [](Value *V) { return isData(V->getType()); }));
  if (Instruction::isTerminator(P.Opcode))
    return makeTerminator(D, Blocks);
  bool Pair = Ops.size() == 2 && Ops[0]->getType() == Ops[1]->getType();
  if (Instruction::isBinaryOp(P.Opcode)) {
    SHAPE(Pair && (D.Ty->isIntOrIntVectorTy() || D.Ty->isFPOrFPVectorTy()));
    return made(BinaryOperator::Create(Instruction::BinaryOps(P.Opcode), Ops[0], Ops[1]));
  }
  if (Instruction::isCast(P.Opcode)) {
    SHAPE(Ops.size() == 1 && CastInst::castIsValid(Instruction::CastOps(P.Opcode), Ops[0], D.Ty));
    return made(CastInst::Create(Instruction::CastOps(P.Opcode), Ops[0], D.Ty));
  }
  auto Predicate = CmpInst::Predicate(P.Variant);
  switch (P.Opcode) {
  case Instruction::Alloca:
  case Instruction::Load:
  case Instruction::Store:
  case Instruction::AtomicCmpXchg:
  case Instruction::AtomicRMW:
    return makeAccess(D);
  case Instruction::Fence:
    SHAPE(Ops.empty());
    return made(new FenceInst(D.Ty->getContext(), AtomicOrdering(P.Ordering), P.SyncScope));
  case Instruction::GetElementPtr:
    SHAPE(addressType(P.ElementType, Ops));
    return made(GetElementPtrInst::Create(P.ElementType, Ops[0], Ops.drop_front(),
                                          addressFlags(P.AddressFlags)));
  case Instruction::FNeg:
    SHAPE(Ops.size() == 1 && D.Ty->isFPOrFPVectorTy());
    return made(UnaryOperator::CreateFNeg(Ops[0]));
  case Instruction::ICmp:
    SHAPE(Pair && CmpInst::isIntPredicate(Predicate));
    return made(new ICmpInst(Predicate, Ops[0], Ops[1]));
  case Instruction::FCmp:
    SHAPE(Pair && CmpInst::isFPPredicate(Predicate));
    return made(new FCmpInst(Predicate, Ops[0], Ops[1]));
  case Instruction::PHI:
    SHAPE(Ops.empty() && Blocks.empty() && D.Ty->isFirstClassType() && !D.Ty->isMetadataTy());
    return made(PHINode::Create(D.Ty, 2));
  case Instruction::Select:
    SHAPE(Ops.size() == 3 && !SelectInst::areInvalidOperands(Ops[0], Ops[1], Ops[2]));
    return made(SelectInst::Create(Ops[0], Ops[1], Ops[2]));
  case Instruction::VAArg:
    SHAPE(Ops.size() == 1 && isData(D.Ty));
    return made(new VAArgInst(Ops[0], D.Ty));
  case Instruction::ExtractElement:
    SHAPE(Ops.size() == 2 && ExtractElementInst::isValidOperands(Ops[0], Ops[1]));
    return made(ExtractElementInst::Create(Ops[0], Ops[1]));
  case Instruction::InsertElement:
    SHAPE(Ops.size() == 3 && InsertElementInst::isValidOperands(Ops[0], Ops[1], Ops[2]));
    return made(InsertElementInst::Create(Ops[0], Ops[1], Ops[2]));
  case Instruction::ShuffleVector:
    SHAPE(isShuffle(Ops, *D.Indices));
    return made(new ShuffleVectorInst(Ops[0], Ops[1], *D.Indices));
  case Instruction::ExtractValue:
    SHAPE(Ops.size() == 1 && !Indices.empty() && ExtractValueInst::getIndexedType(Ops[0]->getType(), Indices));
    return made(ExtractValueInst::Create(Ops[0], Indices));
  case Instruction::InsertValue:
    SHAPE(Ops.size() == 2 && !Indices.empty() &&
          ExtractValueInst::getIndexedType(Ops[0]->getType(), Indices) == Ops[1]->getType());
    return made(InsertValueInst::Create(Ops[0], Ops[1], Indices));
  case Instruction::LandingPad: {
    SHAPE(isData(D.Ty) && all_of(Ops, IsaPred<Constant>));
    auto *Pad = LandingPadInst::Create(D.Ty, Ops.size());
    for (Value *Clause : Ops)
      Pad->addClause(cast<Constant>(Clause));
    return made(Pad);
  }
  case Instruction::CleanupPad:
  case Instruction::CatchPad:
    SHAPE(!Ops.empty() && Ops.back()->getType()->isTokenTy());
    if (P.Opcode == Instruction::CatchPad)
      return made(CatchPadInst::Create(Ops.back(), Ops.drop_back()));
    return made(CleanupPadInst::Create(Ops.back(), Ops.drop_back()));
  case Instruction::Freeze:
    SHAPE(Ops.size() == 1);
    return made(new FreezeInst(Ops[0]));
  default:
    return {nullptr, "a module cannot hold this opcode"};
  }
}

#undef SHAPE

static Made decorate(Instruction *I, const InstructionData &D) {
  REQUIRE(I->getType() == D.Ty, "the result does not have the stated type");
  if (unsigned Left = D.P.Flags) {
#define SET_FLAG(BIT, HOLDER, CLASS, GET, SET)                                                     \
  if (Left & 1 << BIT && isa<HOLDER>(I))                                                           \
    static_cast<CLASS *>(I)->SET(true), Left &= ~(1 << BIT);
    INSTRUCTION_FLAGS(SET_FLAG)
#undef SET_FLAG
    REQUIRE(!Left, "the instruction cannot have this flag");
  }
  if (D.P.FastMath && isa<FPMathOperator>(I))
    I->setFastMathFlags(__builtin_bit_cast(FastMathFlags, D.P.FastMath & FastMathFlags::AllFlagsMask));
  if (D.Name.Size) {
    REQUIRE(!D.Ty->isVoidTy(), "an instruction without a result cannot have a name");
    REQUIRE(!D.Name.str().contains('\0'), "a name cannot hold a NUL byte");
    I->setName(D.Name.str());
  }
  if (D.Location) {
    REQUIRE(isa<DILocation>(D.Location), "a debug location must be a DILocation");
    I->setDebugLoc(cast<DILocation>(D.Location));
  }
  for (auto [Kind, Node] : *D.Attachments) {
    REQUIRE(Kind != LLVMContext::MD_dbg, "an instruction's !dbg is its location");
    REQUIRE(Kind != LLVMContext::MD_DIAssignID || isa<DIAssignID>(Node), "!DIAssignID takes a DIAssignID");
    REQUIRE(!I->getMetadata(Kind), "an instruction has one attachment of each kind");
    I->setMetadata(Kind, Node);
  }
  return made(I);
}

extern "C" Made llbridge_append_instruction(Value *Parent, const InstructionData *D) {
  auto *Block = dyn_cast<BasicBlock>(Parent);
  REQUIRE(Block, "an instruction goes in a block");
  Made Result = makeInstruction(*D);
  if (Result.Error)
    return Result;
  auto *I = static_cast<Instruction *>(Result.Object);
  I->insertInto(Block, Block->end());
  Result = decorate(I, *D);
  if (Result.Error)
    I->eraseFromParent();
  return Result;
}

extern "C" Made llbridge_set_operand(Value *V, size_t Index, Value *Operand) {
  auto *I = dyn_cast<Instruction>(V);
  REQUIRE(I && Index < I->getNumOperands(), "no such operand");
  if (auto *Call = dyn_cast<CallBase>(I); Call && Index == Call->data_operands_size())
    Index = I->getNumOperands() - 1;
  REQUIRE(!isa<LandingPadInst>(I), "a clause must be a constant");
  Value *Old = I->getOperand(Index);
  REQUIRE(Old->getType() == Operand->getType() && (isa<PoisonValue, MetadataAsValue>(Old)),
          "only a placeholder of the same type can be replaced");
  I->setOperand(Index, Operand);
  return made(nullptr);
}

extern "C" Made llbridge_add_incoming(Value *V, Value *Incoming, Value *From) {
  auto *Phi = dyn_cast<PHINode>(V);
  REQUIRE(Phi && isa<BasicBlock>(From) && Incoming->getType() == Phi->getType(),
          "a phi takes a block and a value of its own type");
  Phi->addIncoming(Incoming, cast<BasicBlock>(From));
  return made(nullptr);
}
