// Constants, and the other operands that belong to no function: inline assembly.

#include "numbering.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/ConstantFold.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

enum class ConstantKind : uint8_t {
  Undef, Poison, Zero, Bits, Data, Aggregate, Splat, Global, BlockAddress, Expression,
  DsoLocalEquivalent, NoCfi, PtrAuth,
};

struct ConstantParts {
  ConstantKind Kind;
  Opcode Code;
  uint8_t Predicate;
  uint32_t Flags;
  Type *Ty, *SourceType;
  Slice<uint64_t> Words;
  Bytes Data;
  Slice<Value *> Operands;
  Slice<Bits> InRange;
  Slice<int> Mask;
};

// The number in a scalable splat, which LLVM stores as a shuffle of an insertion.
static Constant *splatOf(Constant *C) {
  auto Is = [](Value *V, unsigned Opcode) {
    return Operator::getOpcode(V) == Opcode && isa<ConstantExpr>(V) && V->getType()->isScalableTy();
  };
  if (!Is(C, Instruction::ShuffleVector) || !Is(C->getOperand(0), Instruction::InsertElement))
    return nullptr;
  auto *Shuffle = cast<ConstantExpr>(C), *Insert = cast<ConstantExpr>(C->getOperand(0));
  Constant *Scalar = Insert->getOperand(1), *Lane = Insert->getOperand(2);
  bool Canonical = Insert->getType() == C->getType() && Shuffle->getShuffleMask()[0] == 0 &&
                   isa<PoisonValue>(Shuffle->getOperand(1)) && isa<PoisonValue>(Insert->getOperand(0)) &&
                   Lane->getType()->isIntegerTy(64) && Lane->isNullValue();
  return Canonical && isa<ConstantInt, ConstantFP>(Scalar) ? Scalar : nullptr;
}

static ConstantKind kindOf(Constant *C) {
  switch (C->getValueID()) {
  case Value::UndefValueVal: return ConstantKind::Undef;
  case Value::PoisonValueVal: return ConstantKind::Poison;
  case Value::ConstantAggregateZeroVal:
  case Value::ConstantTargetNoneVal:
  case Value::ConstantPointerNullVal:
  case Value::ConstantTokenNoneVal: return ConstantKind::Zero;
  case Value::ConstantIntVal:
  SINCE_23(case Value::ConstantByteVal:)
  case Value::ConstantFPVal: return ConstantKind::Bits;
  case Value::ConstantDataArrayVal:
  case Value::ConstantDataVectorVal: return ConstantKind::Data;
  case Value::ConstantArrayVal:
  case Value::ConstantStructVal:
  case Value::ConstantVectorVal: return ConstantKind::Aggregate;
  case Value::BlockAddressVal: return ConstantKind::BlockAddress;
  case Value::ConstantExprVal: return ConstantKind::Expression;
  case Value::DSOLocalEquivalentVal: return ConstantKind::DsoLocalEquivalent;
  case Value::NoCFIValueVal: return ConstantKind::NoCfi;
  case Value::ConstantPtrAuthVal: return ConstantKind::PtrAuth;
  default: return ConstantKind::Global;
  }
}

static APInt bitsOf(Constant *Number) {
  SINCE_23(if (auto *Byte = dyn_cast<ConstantByte>(Number)) return Byte->getValue();)
  auto *Integer = dyn_cast<ConstantInt>(Number);
  return Integer ? Integer->getValue() : cast<ConstantFP>(Number)->getValue().bitcastToAPInt();
}

// The operands, as many and in the same order for every LLVM.
static Slice<Value *> operandsOf(Scratch &S, Constant *C) {
  if (auto *Address = dyn_cast<BlockAddress>(C))
    return S.copy<Value *>(std::array{Address->getBasicBlock()});
  if (isa<ConstantPtrAuth>(C) && C->getNumOperands() == 4) {
    SmallVector<Value *, 5> All(C->operand_values());
    std::lock_guard Turn(MakingWhileReading);
    All.push_back(ConstantPointerNull::get(PointerType::get(C->getContext(), 0)));
    return S.copy<Value *>(All);
  }
  return S.copy<Value *>(C->operands());
}

extern "C" bool llbridge_constant_data(Scratch *S, Value *V, ConstantParts *D) {
  auto *C = dyn_cast<Constant>(V);
  if (!C)
    return false;
  *D = {};
  D->Ty = C->getType();
  if (Constant *Scalar = splatOf(C)) {
    D->Kind = ConstantKind::Splat;
    D->Operands = S->copy<Value *>(ArrayRef(Scalar));
    return true;
  }
  D->Kind = kindOf(C);
  if (D->Kind != ConstantKind::Global)
    D->Operands = operandsOf(*S, C);
  if (D->Kind == ConstantKind::Bits) {
    D->Words = S->copy<uint64_t>(wordsOf(bitsOf(C)));
  } else if (auto *Sequence = dyn_cast<ConstantDataSequential>(C)) {
    D->Data = Sequence->getRawDataValues();
  } else if (auto *Expression = dyn_cast<ConstantExpr>(C)) {
    D->Code = fromLlvm(Expression->getOpcode());
    if (auto *Wrapping = dyn_cast<OverflowingBinaryOperator>(C))
      D->Flags = (Wrapping->hasNoUnsignedWrap() ? Flag::Nuw : 0u) | (Wrapping->hasNoSignedWrap() ? Flag::Nsw : 0u);
    if (auto *GEP = dyn_cast<GEPOperator>(C)) {
      D->Flags = flagsOf(GEP->getNoWrapFlags());
      D->SourceType = GEP->getSourceElementType();
      if (auto Range = GEP->getInRange())
        D->InRange = boundsOf(*S, *Range);
    } else if (D->Code == Opcode::ShuffleVector) {
      D->Mask = Expression->getShuffleMask();
    }
  }
  return true;
}

// The type of a getelementptr with these operands, or null if they do not make one.
static Type *addressType(Type *Source, ArrayRef<Value *> Operands) {
  if (!Source || Operands.empty() || !Operands[0]->getType()->isPtrOrPtrVectorTy())
    return nullptr;
  std::optional<ElementCount> Lanes;
  for (auto [Position, Operand] : enumerate(Operands)) {
    if (Position && !Operand->getType()->isIntOrIntVectorTy())
      return nullptr;
    if (auto *Vector = dyn_cast<VectorType>(Operand->getType())) {
      if (Lanes && *Lanes != Vector->getElementCount())
        return nullptr;
      Lanes = Vector->getElementCount();
    }
  }
  ArrayRef<Value *> Indices = Operands.drop_front();
  if ((!Indices.empty() && !Source->isSized()) || !GetElementPtrInst::getIndexedType(Source, Indices))
    return nullptr;
  return GetElementPtrInst::getGEPReturnType(Operands[0], Indices);
}

static bool isShuffle(ArrayRef<Value *> Operands, ArrayRef<int> Mask) {
  return Operands.size() == 2 && !Mask.empty() &&
         all_of(Mask, [](int Lane) { return Lane >= PoisonMaskElem; }) &&
         ShuffleVectorInst::isValidOperands(Operands[0], Operands[1], Mask);
}

static OrError makeExpression(const ConstantParts &D, ArrayRef<Constant *> Ops) {
  unsigned Opcode = toLlvm(D.Code);
  if (Instruction::isCast(Opcode) && ConstantExpr::isSupportedCastOp(Opcode)) {
    REQUIRE(Ops.size() == 1 && CastInst::castIsValid(Instruction::CastOps(Opcode), Ops[0], D.Ty),
            "invalid constant cast");
    return success(ConstantExpr::getCast(Opcode, Ops[0], D.Ty));
  }
  if (Instruction::isBinaryOp(Opcode) && ConstantExpr::isSupportedBinOp(Opcode)) {
    REQUIRE(Ops.size() == 2 && Ops[0]->getType() == Ops[1]->getType() &&
                Ops[0]->getType()->isIntOrIntVectorTy(),
            "constant arithmetic takes two integers of one type");
    uint32_t Allowed = Opcode == Instruction::Xor ? 0 : Flag::Nuw | Flag::Nsw;
    REQUIRE(!(D.Flags & ~Allowed), "invalid flags on a constant expression");
    unsigned Wrap = (D.Flags & Flag::Nuw ? OverflowingBinaryOperator::NoUnsignedWrap : 0) |
                    (D.Flags & Flag::Nsw ? OverflowingBinaryOperator::NoSignedWrap : 0);
    return success(ConstantExpr::get(Opcode, Ops[0], Ops[1], Wrap));
  }
  switch (Opcode) {
  case Instruction::GetElementPtr: {
    REQUIRE(addressType(D.SourceType, *D.Operands) &&
                ConstantExpr::isSupportedGetElementPtr(D.SourceType),
            "invalid operands for a constant getelementptr");
    std::optional<ConstantRange> Range;
    if (D.InRange.Size) {
      REQUIRE(D.InRange.Size == 2, "inrange takes two bounds");
      Range = rangeBetween(D.InRange.Data[0], D.InRange.Data[1]);
      REQUIRE(Range, "invalid inrange bounds");
    }
    return success(ConstantExpr::getGetElementPtr(D.SourceType, Ops[0], Ops.drop_front(),
                                               addressFlags(D.Flags), Range));
  }
  case Instruction::ExtractElement:
    REQUIRE(Ops.size() == 2 && ExtractElementInst::isValidOperands(Ops[0], Ops[1]),
            "invalid operands for a constant extractelement");
    return success(ConstantExpr::getExtractElement(Ops[0], Ops[1]));
  case Instruction::InsertElement:
    REQUIRE(Ops.size() == 3 && InsertElementInst::isValidOperands(Ops[0], Ops[1], Ops[2]),
            "invalid operands for a constant insertelement");
    return success(ConstantExpr::getInsertElement(Ops[0], Ops[1], Ops[2]));
  case Instruction::ShuffleVector:
    REQUIRE(isShuffle(*D.Operands, *D.Mask), "invalid operands for a constant shufflevector");
    return success(ConstantExpr::getShuffleVector(Ops[0], Ops[1], *D.Mask));
  case Instruction::Mul:
    return {nullptr, LACKS("constant 'mul'")};
  default:
    return {nullptr, LACKS("constant expression with this opcode")};
  }
}

// The element count of an array or fixed vector.
static std::optional<uint64_t> lengthOf(Type *T) {
  if (auto *Vector = dyn_cast<FixedVectorType>(T))
    return Vector->getNumElements();
  return T->isArrayTy() ? std::optional(T->getArrayNumElements()) : std::nullopt;
}

static OrError makeAggregate(Type *T, ArrayRef<Constant *> Ops) {
  if (auto *Struct = dyn_cast<StructType>(T)) {
    REQUIRE(!Struct->isOpaque() &&
                equal(Struct->elements(), map_range(Ops, [](Constant *C) { return C->getType(); })),
            "the elements do not match the struct type");
    return success(ConstantStruct::get(Struct, Ops));
  }
  REQUIRE(lengthOf(T) == Ops.size() &&
              all_of(Ops, [&](Constant *C) { return C->getType() == T->getContainedType(0); }),
          "the elements do not match the array or vector type");
  return success(T->isArrayTy() ? ConstantArray::get(cast<ArrayType>(T), Ops) : ConstantVector::get(Ops));
}

static OrError makeConstant(const ConstantParts &D) {
  Type *T = D.Ty;
  REQUIRE(isData(T), "no constant has this type");
  if (D.Kind == ConstantKind::BlockAddress) {
    auto *Block = D.Operands.Size == 1 ? dyn_cast<BasicBlock>(D.Operands.Data[0]) : nullptr;
    REQUIRE(Block, "a block address takes a block");
    return success(BlockAddress::get(Block));
  }
  REQUIRE(all_of(*D.Operands, IsaPred<Constant>), "a constant is made of constants");
  ArrayRef Ops(reinterpret_cast<Constant *const *>(D.Operands.Data), D.Operands.Size);
  auto *Global = Ops.size() == 1 ? dyn_cast<GlobalValue>(Ops[0]) : nullptr;
  switch (D.Kind) {
  case ConstantKind::Undef:
    return success(UndefValue::get(T));
  case ConstantKind::Poison:
    return success(PoisonValue::get(T));
  case ConstantKind::Zero: {
    auto *Target = dyn_cast<TargetExtType>(T);
    REQUIRE(!T->isX86_AMXTy() BEFORE_20(&&!T->isX86_MMXTy()) &&
                (!Target || Target->hasProperty(TargetExtType::HasZeroInit)),
            "this type has no zero");
    return success(Constant::getNullValue(T));
  }
  case ConstantKind::Bits: {
    REQUIRE(T->isIntegerTy() || T->isFloatingPointTy() SINCE_23(|| T->isByteTy()),
            "a number needs an integer or float type");
    unsigned Width = T->getPrimitiveSizeInBits();
    APInt Raw = D.Words.Size ? APInt(Width, *D.Words) : APInt::getZero(Width);
    SINCE_23(if (T->isByteTy()) return success(ConstantByte::get(T->getContext(), Raw));)
    if (T->isIntegerTy())
      return success(ConstantInt::get(T->getContext(), Raw));
    return success(ConstantFP::get(T->getContext(), APFloat(T->getFltSemantics(), Raw)));
  }
  case ConstantKind::Data: {
    auto Length = lengthOf(T);
    Type *Element = Length ? T->getContainedType(0) : nullptr;
    REQUIRE(Element && ConstantDataSequential::isElementTypeCompatible(Element) &&
                SaturatingMultiply<uint64_t>(*Length, Element->getScalarSizeInBits() / 8) == D.Data.Size,
            "the data does not match the array or vector type");
    if (T->isArrayTy())
      return success(ConstantDataArray::getRaw(D.Data.str(), *Length, Element));
    // Some versions have a form of their own for a splat, and passes expect no other.
    Constant *Vector = ConstantDataVector::getRaw(D.Data.str(), *Length, Element);
    Constant *Repeated = Vector->getSplatValue();
    return success(Repeated ? ConstantVector::getSplat(ElementCount::getFixed(*Length), Repeated) : Vector);
  }
  case ConstantKind::Aggregate:
    return makeAggregate(T, Ops);
  case ConstantKind::Splat:
    REQUIRE(T->isVectorTy() && Ops.size() == 1 && Ops[0]->getType() == T->getScalarType(),
            "a splat takes one element of its vector type");
    return success(ConstantVector::getSplat(cast<VectorType>(T)->getElementCount(), Ops[0]));
  case ConstantKind::Expression:
    return makeExpression(D, Ops);
  case ConstantKind::DsoLocalEquivalent:
    REQUIRE(Global && Global->getValueType()->isFunctionTy(), "dso_local_equivalent takes a function");
    return success(DSOLocalEquivalent::get(Global));
  case ConstantKind::NoCfi:
    REQUIRE(Global, "no_cfi takes a global");
    return success(NoCFIValue::get(Global));
  case ConstantKind::PtrAuth:
    REQUIRE(Ops.size() == 5 && Ops[0]->getType()->isPointerTy() && isa<ConstantInt>(Ops[1]) &&
                Ops[1]->getType()->isIntegerTy(32) && isa<ConstantInt>(Ops[2]) &&
                Ops[2]->getType()->isIntegerTy(64) && Ops[3]->getType()->isPointerTy() &&
                Ops[4]->getType()->isPointerTy(),
            "ptrauth takes a pointer, an i32 key, an i64 discriminator and two more pointers");
    BEFORE_22(REQUIRE(Ops[4]->isNullValue(), LACKS("deactivation symbol in 'ptrauth'"));)
    return success(ConstantPtrAuth::get(Ops[0], cast<ConstantInt>(Ops[1]), cast<ConstantInt>(Ops[2]),
                                        Ops[3] SINCE_22(, Ops[4])));
  default:
    return {nullptr, "a global is made by its module"};
  }
}

extern "C" OrError llbridge_constant(const ConstantParts *D) {
  OrError Result = makeConstant(*D);
  REQUIRE(Result.Error || static_cast<Value *>(Result.Object)->getType() == D->Ty,
          "the constant does not have the stated type");
  return Result;
}

extern "C" bool llbridge_as_i32(Value *V, int *Number) {
  auto *Integer = dyn_cast<ConstantInt>(V);
  if (!Integer || !V->getType()->isIntegerTy(32))
    return false;
  *Number = Integer->getSExtValue();
  return true;
}

// The ops that LLVM can evaluate but has no constant expression for. The result is null if it
// cannot, or if the operands do not fit.
static Constant *evaluate(const ConstantParts &D, ArrayRef<Constant *> Ops, const DataLayout &Layout) {
  unsigned Opcode = toLlvm(D.Code);
  Type *T = Ops.back()->getType();
  bool IsPair = Ops.size() == 2 && Ops[0]->getType() == T;
  bool IsInt = T->isIntOrIntVectorTy(), IsFloat = T->isFPOrFPVectorTy();
  auto Predicate = CmpInst::Predicate(D.Predicate);
  switch (Opcode) {
  case Instruction::FNeg:
    return IsFloat ? ConstantFoldUnaryOpOperand(Opcode, Ops.back(), Layout) : nullptr;
  case Instruction::FAdd: case Instruction::FSub: case Instruction::FMul:
  case Instruction::FDiv: case Instruction::FRem:
    return IsPair && IsFloat ? ConstantFoldBinaryOpOperands(Opcode, Ops[0], Ops[1], Layout) : nullptr;
  case Instruction::FCmp:
    IsPair &= IsFloat && CmpInst::isFPPredicate(Predicate);
    return IsPair ? ConstantFoldCompareInstruction(Predicate, Ops[0], Ops[1]) : nullptr;
  case Instruction::ICmp:
    IsPair &= (IsInt || T->isPtrOrPtrVectorTy()) && CmpInst::isIntPredicate(Predicate);
    return IsPair ? ConstantFoldCompareInstOperands(Predicate, Ops[0], Ops[1], Layout) : nullptr;
  case Instruction::Select:
    if (Ops.size() != 3 || SelectInst::areInvalidOperands(Ops[0], Ops[1], Ops[2]))
      return nullptr;
    return ConstantFoldSelectInstruction(Ops[0], Ops[1], Ops[2]);
  }
  if (Instruction::isBinaryOp(Opcode) && IsPair && IsInt)
    return ConstantFoldBinaryOpOperands(Opcode, Ops[0], Ops[1], Layout);
  if (Instruction::isCast(Opcode) && CastInst::castIsValid(Instruction::CastOps(Opcode), Ops.back(), D.Ty))
    return ConstantFoldCastOperand(Opcode, Ops.back(), D.Ty, Layout);
  return nullptr;
}

extern "C" OrError llbridge_folded_expression(Module *M, const ConstantParts *D) {
  REQUIRE(D->Operands.Size && all_of(*D->Operands, IsaPred<Constant>), "a constant is made of constants");
  ArrayRef Ops(reinterpret_cast<Constant *const *>(D->Operands.Data), D->Operands.Size);
  // A cast folds further with the layout at hand, and an expression keeps its flags.
  OrError Plain = Instruction::isCast(toLlvm(D->Code)) ? OrError{nullptr, ""} : makeExpression(*D, Ops);
  Constant *Folded = Plain.Error ? evaluate(*D, Ops, M->getDataLayout())
                                 : ConstantFoldConstant(cast<Constant>(static_cast<Value *>(Plain.Object)),
                                                        M->getDataLayout());
  REQUIRE(Folded && Folded->getType() == D->Ty, "LLVM cannot evaluate this expression to a constant");
  return success(Folded);
}

struct InlineAsmData {
  Type *Signature;
  Bytes Text, Constraints;
  bool SideEffects, AlignStack, Intel, CanUnwind;
};

extern "C" bool llbridge_inline_asm_data(Value *V, InlineAsmData *D) {
  auto *A = dyn_cast<InlineAsm>(V);
  if (A)
    *D = {A->getFunctionType(), StringRef(A->getAsmString()), StringRef(A->getConstraintString()),
          A->hasSideEffects(), A->isAlignStack(), A->getDialect() == InlineAsm::AD_Intel, A->canThrow()};
  return A;
}

extern "C" OrError llbridge_inline_asm(const InlineAsmData *D) {
  auto *Signature = dyn_cast<FunctionType>(D->Signature);
  REQUIRE(Signature && !errorToBool(InlineAsm::verify(Signature, D->Constraints.str())),
          "the constraints are malformed, or do not match the operands and results");
  return success(InlineAsm::get(Signature, D->Text.str(), D->Constraints.str(), D->SideEffects,
                             D->AlignStack, D->Intel ? InlineAsm::AD_Intel : InlineAsm::AD_ATT,
                             D->CanUnwind));
}

enum class ValueKind : uint8_t { Constant, Argument, Block, Instruction, Metadata, InlineAsm };

extern "C" ValueKind llbridge_value_kind(Value *V) {
  return isa<Constant>(V)          ? ValueKind::Constant
         : isa<Argument>(V)        ? ValueKind::Argument
         : isa<BasicBlock>(V)      ? ValueKind::Block
         : isa<MetadataAsValue>(V) ? ValueKind::Metadata
         : isa<InlineAsm>(V)       ? ValueKind::InlineAsm
                                   : ValueKind::Instruction;
}
