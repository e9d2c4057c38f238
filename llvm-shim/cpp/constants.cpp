// Constants, and the other operands that belong to no function: inline assembly.

#include "ffi.h"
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
  uint8_t Opcode, Wrap;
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
    D->Operands = S->copy<Value *>(C->operands());
  if (D->Kind == ConstantKind::Bits) {
    auto *Integer = dyn_cast<ConstantInt>(C);
    APInt Raw = Integer ? Integer->getValue() : cast<ConstantFP>(C)->getValue().bitcastToAPInt();
    D->Words = S->copy<uint64_t>(wordsOf(Raw));
  } else if (auto *Sequence = dyn_cast<ConstantDataSequential>(C)) {
    D->Data = Sequence->getRawDataValues();
  } else if (auto *Expression = dyn_cast<ConstantExpr>(C)) {
    D->Opcode = Expression->getOpcode();
    D->Wrap = Expression->getRawSubclassOptionalData();
    if (auto *GEP = dyn_cast<GEPOperator>(C)) {
      D->SourceType = GEP->getSourceElementType();
      if (auto Range = GEP->getInRange())
        D->InRange = boundsOf(*S, *Range);
    } else if (D->Opcode == Instruction::ShuffleVector) {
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

// GEPNoWrapFlags::fromRaw trusts that inbounds comes with nusw.
static GEPNoWrapFlags addressFlags(unsigned Raw) {
  return GEPNoWrapFlags::fromRaw(Raw & 6) | (Raw & 1 ? GEPNoWrapFlags::inBounds() : GEPNoWrapFlags::none());
}

static Made makeExpression(const ConstantParts &D, ArrayRef<Constant *> Ops) {
  unsigned Opcode = D.Opcode;
  if (Instruction::isCast(Opcode) && ConstantExpr::isSupportedCastOp(Opcode)) {
    REQUIRE(Ops.size() == 1 && CastInst::castIsValid(Instruction::CastOps(Opcode), Ops[0], D.Ty),
            "invalid constant cast");
    return made(ConstantExpr::getCast(Opcode, Ops[0], D.Ty));
  }
  if (Instruction::isBinaryOp(Opcode) && ConstantExpr::isSupportedBinOp(Opcode)) {
    REQUIRE(Ops.size() == 2 && Ops[0]->getType() == Ops[1]->getType() &&
                Ops[0]->getType()->isIntOrIntVectorTy(),
            "constant arithmetic takes two integers of one type");
    REQUIRE(D.Wrap < (Opcode == Instruction::Xor ? 1 : 4), "invalid flags on a constant expression");
    return made(ConstantExpr::get(Opcode, Ops[0], Ops[1], D.Wrap));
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
    return made(ConstantExpr::getGetElementPtr(D.SourceType, Ops[0], Ops.drop_front(),
                                               addressFlags(D.Wrap), Range));
  }
  case Instruction::ExtractElement:
    REQUIRE(Ops.size() == 2 && ExtractElementInst::isValidOperands(Ops[0], Ops[1]),
            "invalid operands for a constant extractelement");
    return made(ConstantExpr::getExtractElement(Ops[0], Ops[1]));
  case Instruction::InsertElement:
    REQUIRE(Ops.size() == 3 && InsertElementInst::isValidOperands(Ops[0], Ops[1], Ops[2]),
            "invalid operands for a constant insertelement");
    return made(ConstantExpr::getInsertElement(Ops[0], Ops[1], Ops[2]));
  case Instruction::ShuffleVector:
    REQUIRE(isShuffle(*D.Operands, *D.Mask), "invalid operands for a constant shufflevector");
    return made(ConstantExpr::getShuffleVector(Ops[0], Ops[1], *D.Mask));
  default:
    return {nullptr, "LLVM has no constant expression with this opcode"};
  }
}

// The element count of an array or fixed vector.
static std::optional<uint64_t> lengthOf(Type *T) {
  if (auto *Vector = dyn_cast<FixedVectorType>(T))
    return Vector->getNumElements();
  return T->isArrayTy() ? std::optional(T->getArrayNumElements()) : std::nullopt;
}

static Made makeAggregate(Type *T, ArrayRef<Constant *> Ops) {
  if (auto *Struct = dyn_cast<StructType>(T)) {
    REQUIRE(!Struct->isOpaque() &&
                equal(Struct->elements(), map_range(Ops, [](Constant *C) { return C->getType(); })),
            "the elements do not match the struct type");
    return made(ConstantStruct::get(Struct, Ops));
  }
  REQUIRE(lengthOf(T) == Ops.size() &&
              all_of(Ops, [&](Constant *C) { return C->getType() == T->getContainedType(0); }),
          "the elements do not match the array or vector type");
  return made(T->isArrayTy() ? ConstantArray::get(cast<ArrayType>(T), Ops) : ConstantVector::get(Ops));
}

static Made makeConstant(const ConstantParts &D) {
  Type *T = D.Ty;
  REQUIRE(isData(T), "no constant has this type");
  if (D.Kind == ConstantKind::BlockAddress) {
    auto *Block = D.Operands.Size == 1 ? dyn_cast<BasicBlock>(D.Operands.Data[0]) : nullptr;
    REQUIRE(Block, "a block address takes a block");
    return made(BlockAddress::get(Block));
  }
  REQUIRE(all_of(*D.Operands, IsaPred<Constant>), "a constant is made of constants");
  ArrayRef Ops(reinterpret_cast<Constant *const *>(D.Operands.Data), D.Operands.Size);
  auto *Global = Ops.size() == 1 ? dyn_cast<GlobalValue>(Ops[0]) : nullptr;
  switch (D.Kind) {
  case ConstantKind::Undef:
    return made(UndefValue::get(T));
  case ConstantKind::Poison:
    return made(PoisonValue::get(T));
  case ConstantKind::Zero: {
    auto *Target = dyn_cast<TargetExtType>(T);
    REQUIRE(!T->isX86_AMXTy() && (!Target || Target->hasProperty(TargetExtType::HasZeroInit)),
            "this type has no zero");
    return made(Constant::getNullValue(T));
  }
  case ConstantKind::Bits: {
    REQUIRE(T->isIntegerTy() || T->isFloatingPointTy(), "a number needs an integer or float type");
    unsigned Width = T->getPrimitiveSizeInBits();
    APInt Raw = D.Words.Size ? APInt(Width, *D.Words) : APInt::getZero(Width);
    if (T->isIntegerTy())
      return made(ConstantInt::get(T->getContext(), Raw));
    return made(ConstantFP::get(T->getContext(), APFloat(T->getFltSemantics(), Raw)));
  }
  case ConstantKind::Data: {
    auto Length = lengthOf(T);
    Type *Element = Length ? T->getContainedType(0) : nullptr;
    REQUIRE(Element && ConstantDataSequential::isElementTypeCompatible(Element) &&
                SaturatingMultiply<uint64_t>(*Length, Element->getScalarSizeInBits() / 8) == D.Data.Size,
            "the data does not match the array or vector type");
    return made(T->isArrayTy() ? ConstantDataArray::getRaw(D.Data.str(), *Length, Element)
                               : ConstantDataVector::getRaw(D.Data.str(), *Length, Element));
  }
  case ConstantKind::Aggregate:
    return makeAggregate(T, Ops);
  case ConstantKind::Splat:
    REQUIRE(T->isVectorTy() && Ops.size() == 1 && Ops[0]->getType() == T->getScalarType(),
            "a splat takes one element of its vector type");
    return made(ConstantVector::getSplat(cast<VectorType>(T)->getElementCount(), Ops[0]));
  case ConstantKind::Expression:
    return makeExpression(D, Ops);
  case ConstantKind::DsoLocalEquivalent:
    REQUIRE(Global && Global->getValueType()->isFunctionTy(), "dso_local_equivalent takes a function");
    return made(DSOLocalEquivalent::get(Global));
  case ConstantKind::NoCfi:
    REQUIRE(Global, "no_cfi takes a global");
    return made(NoCFIValue::get(Global));
  case ConstantKind::PtrAuth:
    REQUIRE(Ops.size() == 5 && Ops[0]->getType()->isPointerTy() && isa<ConstantInt>(Ops[1]) &&
                Ops[1]->getType()->isIntegerTy(32) && isa<ConstantInt>(Ops[2]) &&
                Ops[2]->getType()->isIntegerTy(64) && Ops[3]->getType()->isPointerTy() &&
                Ops[4]->getType()->isPointerTy(),
            "ptrauth takes a pointer, an i32 key, an i64 discriminator and two more pointers");
    return made(ConstantPtrAuth::get(Ops[0], cast<ConstantInt>(Ops[1]), cast<ConstantInt>(Ops[2]),
                                     Ops[3], Ops[4]));
  default:
    return {nullptr, "a global is made by its module"};
  }
}

extern "C" Made llbridge_constant(const ConstantParts *D) {
  Made Result = makeConstant(*D);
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
  unsigned Opcode = D.Opcode;
  Type *T = Ops.back()->getType();
  bool IsPair = Ops.size() == 2 && Ops[0]->getType() == T;
  bool IsInt = T->isIntOrIntVectorTy(), IsFloat = T->isFPOrFPVectorTy();
  auto Predicate = CmpInst::Predicate(D.Wrap);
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

extern "C" Made llbridge_folded_expression(Module *M, const ConstantParts *D) {
  REQUIRE(D->Operands.Size && all_of(*D->Operands, IsaPred<Constant>), "a constant is made of constants");
  ArrayRef Ops(reinterpret_cast<Constant *const *>(D->Operands.Data), D->Operands.Size);
  // A cast folds further with the layout at hand, and an expression keeps its flags.
  Made Plain = Instruction::isCast(D->Opcode) ? Made{nullptr, ""} : makeExpression(*D, Ops);
  Constant *Folded = Plain.Error ? evaluate(*D, Ops, M->getDataLayout())
                                 : ConstantFoldConstant(cast<Constant>(static_cast<Value *>(Plain.Object)),
                                                        M->getDataLayout());
  REQUIRE(Folded && Folded->getType() == D->Ty, "LLVM cannot evaluate this expression to a constant");
  return made(Folded);
}

struct InlineAsmData {
  Type *Signature;
  Bytes Text, Constraints;
  bool SideEffects, AlignStack, Intel, CanUnwind;
};

extern "C" bool llbridge_inline_asm_data(Value *V, InlineAsmData *D) {
  auto *A = dyn_cast<InlineAsm>(V);
  if (A)
    *D = {A->getFunctionType(), A->getAsmString(), A->getConstraintString(), A->hasSideEffects(),
          A->isAlignStack(), A->getDialect() == InlineAsm::AD_Intel, A->canThrow()};
  return A;
}

extern "C" Made llbridge_inline_asm(const InlineAsmData *D) {
  auto *Signature = dyn_cast<FunctionType>(D->Signature);
  REQUIRE(Signature && !errorToBool(InlineAsm::verify(Signature, D->Constraints.str())),
          "the constraints are malformed, or do not match the operands and results");
  return made(InlineAsm::get(Signature, D->Text.str(), D->Constraints.str(), D->SideEffects,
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
