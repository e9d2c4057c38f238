// Instructions, read and made in one crossing each. Nothing is folded.

#include "numbering.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

struct Bundle {
  Bytes Tag;
  size_t Size;
};

struct Properties {
  Opcode Code;
  uint8_t Variant, Ordering, FailureOrdering, SyncScope;
  uint16_t CallingConvention;
  uint32_t Flags;
  uint64_t Alignment;
  Type *ElementType;
  AttributeList Attributes;

  unsigned opcode() const { return toLlvm(Code); }
};

extern "C" void llbridge_opcode_keyword(Opcode Code, Bytes *Out) {
  if (unsigned Number = toLlvm(Code))
    *Out = StringRef(Instruction::getOpcodeName(Number));
}

extern "C" void llbridge_variant_keyword(Opcode Code, uint8_t Variant, Bytes *Out) {
  auto Predicate = CmpInst::Predicate(Variant);
  if (Code == Opcode::ICmp ? CmpInst::isIntPredicate(Predicate)
                           : Code == Opcode::FCmp && CmpInst::isFPPredicate(Predicate))
    *Out = CmpInst::getPredicateName(Predicate);
  if (Code == Opcode::AtomicRMW && Variant <= AtomicRMWInst::LAST_BINOP)
    *Out = AtomicRMWInst::getOperationName(AtomicRMWInst::BinOp(Variant));
  static_assert(CallInst::TCK_Tail == 1 && CallInst::TCK_MustTail == 2 && CallInst::TCK_LAST == 3);
  if (Code == Opcode::Call && Variant <= CallInst::TCK_LAST)
    *Out = StringRef(std::array{"none", "tail", "musttail", "notail"}[Variant]);
}

extern "C" uint32_t llbridge_missing_flags() { return Flag::Missing; }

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
    P.Flags = flagsOf(GEP->getNoWrapFlags());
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
  D->P.Code = fromLlvm(I->getOpcode());
  D->P.SyncScope = SyncScope::System;
  D->Ty = I->getType();
  if (I->hasName())
    D->Name = I->getName();
  D->Location = I->getDebugLoc().getAsMDNode();
  D->HasRecords = I->hasDbgRecords();
#define READ(NAME, HOLDER, CLASS, GET, SET)                                                        \
  if (isa<HOLDER>(I) && static_cast<CLASS *>(I)->GET())                                            \
    D->P.Flags |= Flag::NAME;
  INSTRUCTION_FLAGS(READ)
#undef READ
  if (auto *Math = dyn_cast<FPMathOperator>(I))
    D->P.Flags |= flagsOf(Math->getFastMathFlags());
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

static OrError makeCall(const InstructionData &D, ArrayRef<BasicBlock *> Blocks) {
  auto *Signature = dyn_cast_or_null<FunctionType>(D.P.ElementType);
  ArrayRef<Value *> Arguments = *D.Operands;
  REQUIRE(Signature && !Arguments.empty() && Arguments.back()->getType()->isPointerTy(),
          "a call needs a function type and a pointer to call");
  Value *Callee = takeLast(Arguments);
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
  if (D.P.opcode() == Instruction::Call) {
    REQUIRE(Blocks.empty() && D.P.Variant <= CallInst::TCK_LAST, "malformed call");
    auto *Plain = CallInst::Create(Signature, Callee, Arguments, Bundles);
    Plain->setTailCallKind(CallInst::TailCallKind(D.P.Variant));
    Call = Plain;
  } else if (D.P.opcode() == Instruction::Invoke) {
    REQUIRE(Blocks.size() == 2, "an invoke has two successors");
    Call = InvokeInst::Create(Signature, Callee, Blocks[0], Blocks[1], Arguments, Bundles);
  } else {
    REQUIRE(!Blocks.empty(), "a callbr needs a successor");
    Call = CallBrInst::Create(Signature, Callee, Blocks[0], Blocks.drop_front(), Arguments, Bundles);
  }
  Call->setCallingConv(D.P.CallingConvention);
  Call->setAttributes(D.P.Attributes);
  return success(Call);
}

#define SHAPE(CONDITION) REQUIRE(CONDITION, "LLVM has no such instruction for these operands and types")

static OrError makeTerminator(const InstructionData &D, ArrayRef<BasicBlock *> Blocks) {
  LLVMContext &C = D.Ty->getContext();
  ArrayRef<Value *> Ops = *D.Operands;
  Value *First = Ops.empty() ? nullptr : Ops[0];
  bool OneToken = Ops.size() == 1 && First->getType()->isTokenTy();
  switch (D.P.opcode()) {
  case Instruction::Ret:
    SHAPE(Ops.size() <= 1 && Blocks.empty());
    return success(ReturnInst::Create(C, First));
  case toLlvm(Opcode::Br):
    SHAPE(Ops.size() <= 1 && Blocks.size() == Ops.size() + 1);
    if (!First)
      return success(BEFORE_23(BranchInst) SINCE_23(UncondBrInst)::Create(Blocks[0]));
    BEFORE_23(return success(BranchInst::Create(Blocks[0], Blocks[1], First));)
    SINCE_23(return success(CondBrInst::Create(First, Blocks[0], Blocks[1]));)
  case Instruction::Switch: {
    SHAPE(First && Ops.size() == Blocks.size() && First->getType()->isIntegerTy() &&
          all_of(Ops.drop_front(), IsaPred<ConstantInt>));
    auto *Switch = SwitchInst::Create(First, Blocks[0], Ops.size() - 1);
    for (auto [Case, Block] : drop_begin(zip(Ops, Blocks)))
      Switch->addCase(cast<ConstantInt>(Case), Block);
    return success(Switch);
  }
  case Instruction::IndirectBr: {
    SHAPE(Ops.size() == 1 && First->getType()->isPointerTy());
    auto *Branch = IndirectBrInst::Create(First, Blocks.size());
    for (BasicBlock *Block : Blocks)
      Branch->addDestination(Block);
    return success(Branch);
  }
  case Instruction::Resume:
    SHAPE(Ops.size() == 1 && Blocks.empty());
    return success(ResumeInst::Create(First));
  case Instruction::CleanupRet:
    SHAPE(OneToken && Blocks.size() <= 1);
    return success(CleanupReturnInst::Create(First, Blocks.empty() ? nullptr : Blocks[0]));
  case Instruction::CatchRet:
    SHAPE(OneToken && Blocks.size() == 1);
    return success(CatchReturnInst::Create(First, Blocks[0]));
  case Instruction::CatchSwitch: {
    SHAPE(OneToken && Blocks.size() > (D.P.Variant ? 1 : 0));
    BasicBlock *Unwind = D.P.Variant ? takeFirst(Blocks) : nullptr;
    auto *Switch = CatchSwitchInst::Create(First, Unwind, Blocks.size());
    for (BasicBlock *Handler : Blocks)
      Switch->addHandler(Handler);
    return success(Switch);
  }
  default:
    SHAPE(Ops.empty() && Blocks.empty());
    return success(new UnreachableInst(C));
  }
}

static OrError makeAccess(const InstructionData &D) {
  const Properties &P = D.P;
  ArrayRef<Value *> Ops = *D.Operands;
  auto Ordering = AtomicOrdering(P.Ordering), Failure = AtomicOrdering(P.FailureOrdering);
  REQUIRE(isAlignment(P.Alignment), "an alignment is a power of two, up to 4294967296");
  Align Alignment(P.Alignment);
  auto Takes = [&](size_t Count, size_t Pointer) {
    return Ops.size() == Count && Ops[Pointer]->getType()->isPointerTy();
  };
  switch (P.opcode()) {
  case Instruction::Alloca:
    SHAPE(Ops.size() == 1 && Ops[0]->getType()->isIntegerTy() && D.Ty->isPointerTy() &&
          P.ElementType && P.ElementType->isSized());
    return success(new AllocaInst(P.ElementType, D.Ty->getPointerAddressSpace(), Ops[0], Alignment));
  case Instruction::Load:
    SHAPE(Takes(1, 0) && D.Ty->isSized());
    return success(new LoadInst(D.Ty, Ops[0], "", false, Alignment, Ordering, P.SyncScope));
  case Instruction::Store:
    SHAPE(Takes(2, 1) && Ops[0]->getType()->isSized());
    return success(new StoreInst(Ops[0], Ops[1], false, Alignment, Ordering, P.SyncScope));
  case Instruction::AtomicCmpXchg:
    SHAPE(Takes(3, 0) && Ops[1]->getType() == Ops[2]->getType() && Ops[1]->getType()->isSized());
    REQUIRE(AtomicCmpXchgInst::isValidSuccessOrdering(Ordering) &&
                AtomicCmpXchgInst::isValidFailureOrdering(Failure),
            "invalid ordering for a cmpxchg");
    return success(new AtomicCmpXchgInst(Ops[0], Ops[1], Ops[2], Alignment, Ordering, Failure, P.SyncScope));
  default:
    SHAPE(Takes(2, 0) && Ops[1]->getType()->isSized() && P.Variant <= AtomicRMWInst::LAST_BINOP);
    REQUIRE(isStrongerThanUnordered(Ordering), "invalid ordering for an atomicrmw");
    return success(new AtomicRMWInst(AtomicRMWInst::BinOp(P.Variant), Ops[0], Ops[1], Alignment,
                                  Ordering, P.SyncScope));
  }
}

static OrError makeInstruction(const InstructionData &D) {
  const Properties &P = D.P;
  ArrayRef<Value *> Ops = *D.Operands;
  ArrayRef Indices(reinterpret_cast<const unsigned *>(D.Indices.Data), D.Indices.Size);
  REQUIRE(all_of(*D.Blocks, IsaPred<BasicBlock>), "a successor must be a block");
  ArrayRef Blocks(reinterpret_cast<BasicBlock *const *>(D.Blocks.Data), D.Blocks.Size);
  if (P.opcode() == Instruction::Call || P.opcode() == Instruction::Invoke || P.opcode() == Instruction::CallBr)
    return makeCall(D, Blocks);
  bool IsPad = Instruction::isFuncletPad(P.opcode());
  SHAPE(IsPad || all_of(Ops, [](Value *V) { return isData(V->getType()); }));
  if (Instruction::isTerminator(P.opcode()))
    return makeTerminator(D, Blocks);
  bool Pair = Ops.size() == 2 && Ops[0]->getType() == Ops[1]->getType();
  if (Instruction::isBinaryOp(P.opcode())) {
    SHAPE(Pair && (D.Ty->isIntOrIntVectorTy() || D.Ty->isFPOrFPVectorTy()));
    return success(BinaryOperator::Create(Instruction::BinaryOps(P.opcode()), Ops[0], Ops[1]));
  }
  if (Instruction::isCast(P.opcode())) {
    SHAPE(Ops.size() == 1 && CastInst::castIsValid(Instruction::CastOps(P.opcode()), Ops[0], D.Ty));
    return success(CastInst::Create(Instruction::CastOps(P.opcode()), Ops[0], D.Ty));
  }
  auto Predicate = CmpInst::Predicate(P.Variant);
  switch (P.opcode()) {
  case Instruction::Alloca:
  case Instruction::Load:
  case Instruction::Store:
  case Instruction::AtomicCmpXchg:
  case Instruction::AtomicRMW:
    return makeAccess(D);
  case Instruction::Fence:
    SHAPE(Ops.empty());
    return success(new FenceInst(D.Ty->getContext(), AtomicOrdering(P.Ordering), P.SyncScope));
  case Instruction::GetElementPtr:
    SHAPE(addressType(P.ElementType, Ops));
    return success(GetElementPtrInst::Create(P.ElementType, Ops[0], Ops.drop_front(),
                                          addressFlags(P.Flags)));
  case Instruction::FNeg:
    SHAPE(Ops.size() == 1 && D.Ty->isFPOrFPVectorTy());
    return success(UnaryOperator::CreateFNeg(Ops[0]));
  case Instruction::ICmp:
    SHAPE(Pair && CmpInst::isIntPredicate(Predicate));
    return success(new ICmpInst(Predicate, Ops[0], Ops[1]));
  case Instruction::FCmp:
    SHAPE(Pair && CmpInst::isFPPredicate(Predicate));
    return success(new FCmpInst(Predicate, Ops[0], Ops[1]));
  case Instruction::PHI:
    SHAPE(Ops.empty() && Blocks.empty() && D.Ty->isFirstClassType() && !D.Ty->isMetadataTy());
    return success(PHINode::Create(D.Ty, 2));
  case Instruction::Select:
    SHAPE(Ops.size() == 3 && !SelectInst::areInvalidOperands(Ops[0], Ops[1], Ops[2]));
    return success(SelectInst::Create(Ops[0], Ops[1], Ops[2]));
  case Instruction::VAArg:
    SHAPE(Ops.size() == 1 && isData(D.Ty));
    return success(new VAArgInst(Ops[0], D.Ty));
  case Instruction::ExtractElement:
    SHAPE(Ops.size() == 2 && ExtractElementInst::isValidOperands(Ops[0], Ops[1]));
    return success(ExtractElementInst::Create(Ops[0], Ops[1]));
  case Instruction::InsertElement:
    SHAPE(Ops.size() == 3 && InsertElementInst::isValidOperands(Ops[0], Ops[1], Ops[2]));
    return success(InsertElementInst::Create(Ops[0], Ops[1], Ops[2]));
  case Instruction::ShuffleVector:
    SHAPE(isShuffle(Ops, *D.Indices));
    return success(new ShuffleVectorInst(Ops[0], Ops[1], *D.Indices));
  case Instruction::ExtractValue:
    SHAPE(Ops.size() == 1 && !Indices.empty() && ExtractValueInst::getIndexedType(Ops[0]->getType(), Indices));
    return success(ExtractValueInst::Create(Ops[0], Indices));
  case Instruction::InsertValue:
    SHAPE(Ops.size() == 2 && !Indices.empty() &&
          ExtractValueInst::getIndexedType(Ops[0]->getType(), Indices) == Ops[1]->getType());
    return success(InsertValueInst::Create(Ops[0], Ops[1], Indices));
  case Instruction::LandingPad: {
    SHAPE(isData(D.Ty) && all_of(Ops, IsaPred<Constant>));
    auto *Pad = LandingPadInst::Create(D.Ty, Ops.size());
    for (Value *Clause : Ops)
      Pad->addClause(cast<Constant>(Clause));
    return success(Pad);
  }
  case Instruction::CleanupPad:
  case Instruction::CatchPad:
    SHAPE(!Ops.empty() && Ops.back()->getType()->isTokenTy());
    if (P.opcode() == Instruction::CatchPad)
      return success(CatchPadInst::Create(Ops.back(), Ops.drop_back()));
    return success(CleanupPadInst::Create(Ops.back(), Ops.drop_back()));
  case Instruction::Freeze:
    SHAPE(Ops.size() == 1);
    return success(new FreezeInst(Ops[0]));
  default:
    return {nullptr, LACKS("such instruction")};
  }
}

#undef SHAPE

// Whether fast-math flags mean something on this instruction in any version of LLVM.
static bool computesWithFloats(Instruction *I) {
  auto *Struct = dyn_cast<StructType>(I->getType());
  if (Struct && Struct->isLiteral() && Struct->getNumElements() && all_equal(Struct->elements()))
    return Struct->getElementType(0)->isFPOrFPVectorTy();
  return I->isCast();
}

static OrError setFlags(Instruction *I, uint32_t Left) {
  REQUIRE(!(Left & Flag::Missing & Flag::SameSign), LACKS("'samesign'"));
  REQUIRE(!(Left & Flag::Missing & Flag::Elementwise), LACKS("'elementwise'"));
  if (Left & Flag::FastMath) {
    if (isa<FPMathOperator>(I))
      I->setFastMathFlags(fastMathFlags(Left));
    else
      REQUIRE(I->isTerminator() || !computesWithFloats(I), LACKS("fast-math flags on this instruction"));
  }
  Left &= ~Flag::FastMath;
  if (isa<GetElementPtrInst>(I))
    Left &= ~Flag::OfAddress;
#define WRITE(NAME, HOLDER, CLASS, GET, SET)                                                       \
  if (Left & Flag::NAME && isa<HOLDER>(I))                                                         \
    static_cast<CLASS *>(I)->SET(true), Left &= ~Flag::NAME;
  INSTRUCTION_FLAGS(WRITE)
#undef WRITE
  REQUIRE(!Left, "the instruction cannot have this flag");
  return success(I);
}

static OrError decorate(Instruction *I, const InstructionData &D) {
  REQUIRE(I->getType() == D.Ty, "the result does not have the stated type");
  if (D.P.Flags)
    if (OrError Flagged = setFlags(I, D.P.Flags); Flagged.Error)
      return Flagged;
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
  return success(I);
}

extern "C" OrError llbridge_append_instruction(Value *Parent, const InstructionData *D) {
  auto *Block = dyn_cast<BasicBlock>(Parent);
  REQUIRE(Block, "an instruction goes in a block");
  OrError Result = makeInstruction(*D);
  if (Result.Error)
    return Result;
  auto *I = static_cast<Instruction *>(Result.Object);
  I->insertInto(Block, Block->end());
  Result = decorate(I, *D);
  if (Result.Error)
    I->eraseFromParent();
  return Result;
}

extern "C" OrError llbridge_set_operand(Value *V, size_t Index, Value *Operand) {
  auto *I = dyn_cast<Instruction>(V);
  REQUIRE(I && Index < I->getNumOperands(), "no such operand");
  if (auto *Call = dyn_cast<CallBase>(I); Call && Index == Call->data_operands_size())
    Index = I->getNumOperands() - 1;
  REQUIRE(!isa<LandingPadInst>(I), "a clause must be a constant");
  Value *Old = I->getOperand(Index);
  REQUIRE(Old->getType() == Operand->getType() && (isa<PoisonValue, MetadataAsValue>(Old)),
          "only a placeholder of the same type can be replaced");
  I->setOperand(Index, Operand);
  return success(nullptr);
}

extern "C" OrError llbridge_add_incoming(Value *V, Value *Incoming, Value *From) {
  auto *Phi = dyn_cast<PHINode>(V);
  REQUIRE(Phi && isa<BasicBlock>(From) && Incoming->getType() == Phi->getType(),
          "a phi takes a block and a value of its own type");
  Phi->addIncoming(Incoming, cast<BasicBlock>(From));
  return success(nullptr);
}
