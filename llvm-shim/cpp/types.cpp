// Types, read and made.

#include "ffi.h"

// LLVM's number for each of Rust's `TypeKind`, in order.
static constexpr int NoTypeId = -1;
static constexpr int TypeIds[] = {
    Type::HalfTyID, Type::BFloatTyID, Type::FloatTyID, Type::DoubleTyID, Type::X86_FP80TyID, Type::FP128TyID,
    Type::PPC_FP128TyID, Type::VoidTyID, Type::LabelTyID, Type::MetadataTyID, Type::X86_AMXTyID, Type::TokenTyID,
    Type::IntegerTyID, Type::FunctionTyID, Type::PointerTyID, Type::StructTyID, Type::ArrayTyID,
    Type::FixedVectorTyID, Type::ScalableVectorTyID, Type::TypedPointerTyID, Type::TargetExtTyID,
    BEFORE_20(Type::X86_MMXTyID) SINCE_20(NoTypeId),
    BEFORE_23(NoTypeId) SINCE_23(Type::ByteTyID),
};
static_assert(Type::TargetExtTyID == 20 BEFORE_20(+1) SINCE_23(+1), "a new kind of type needs a row");

extern "C" bool llbridge_has_type_kind(uint8_t Kind) { return TypeIds[Kind] != NoTypeId; }

struct TypeData {
  uint8_t Kind;
  bool Packed, Variadic, Identified, Opaque;
  uint64_t Size;
  Bytes Name;
  Slice<Type *> Types;
  Slice<unsigned> Integers;
};

extern "C" void llbridge_type_data(Type *T, TypeData *D) {
  *D = {};
  D->Kind = find(TypeIds, int(T->getTypeID())) - TypeIds;
  D->Types = T->subtypes();
  if (T->isIntegerTy() SINCE_23(|| T->isByteTy())) {
    D->Size = T->getScalarSizeInBits();
  } else if (auto *Pointer = dyn_cast<PointerType>(T)) {
    D->Size = Pointer->getAddressSpace();
  } else if (auto *Array = dyn_cast<ArrayType>(T)) {
    D->Size = Array->getNumElements();
  } else if (auto *Vector = dyn_cast<VectorType>(T)) {
    D->Size = Vector->getElementCount().getKnownMinValue();
  } else if (auto *Signature = dyn_cast<FunctionType>(T)) {
    D->Variadic = Signature->isVarArg();
  } else if (auto *Struct = dyn_cast<StructType>(T)) {
    D->Packed = Struct->isPacked();
    D->Identified = !Struct->isLiteral();
    D->Opaque = Struct->isOpaque();
    if (Struct->hasName())
      D->Name = Struct->getName();
  } else if (auto *Target = dyn_cast<TargetExtType>(T)) {
    D->Name = Target->getName();
    D->Integers = Target->int_params();
  }
}

// Null if the parameters do not suit the name.
static TargetExtType *targetType(LLVMContext &C, StringRef Name, ArrayRef<Type *> Types, ArrayRef<unsigned> Integers) {
  BEFORE_20(return TargetExtType::get(C, Name, Types, Integers);)
  // LLVM checks a target type only the first time that it is asked for.
  SINCE_20(auto Target = expectedToOptional(TargetExtType::getOrError(C, Name, Types, Integers));
           return Target ? expectedToOptional(TargetExtType::checkParams(*Target)).value_or(nullptr) : nullptr;)
}

extern "C" OrError llbridge_type(Module *M, const TypeData *D) {
  LLVMContext &C = M->getContext();
  ArrayRef<Type *> Types = *D->Types;
  REQUIRE(llbridge_has_type_kind(D->Kind), LACKS("such type"));
  switch (auto Kind = Type::TypeID(TypeIds[D->Kind])) {
  SINCE_23(case Type::ByteTyID:)
  case Type::IntegerTyID:
    REQUIRE(D->Size >= IntegerType::MIN_INT_BITS && D->Size <= IntegerType::MAX_INT_BITS,
            "an integer type has 1 to 8388608 bits");
    SINCE_23(if (Kind == Type::ByteTyID) return success(ByteType::get(C, D->Size));)
    return success(IntegerType::get(C, D->Size));
  case Type::PointerTyID:
    REQUIRE(isUInt<24>(D->Size), "an address space has at most 24 bits");
    return success(PointerType::get(C, D->Size));
  case Type::ArrayTyID:
    REQUIRE(Types.size() == 1 && ArrayType::isValidElementType(Types[0]),
            "invalid array element type");
    return success(ArrayType::get(Types[0], D->Size));
  case Type::FixedVectorTyID:
  case Type::ScalableVectorTyID:
    REQUIRE(Types.size() == 1 && VectorType::isValidElementType(Types[0]),
            "invalid vector element type");
    REQUIRE(D->Size && isUInt<32>(D->Size), "a vector has 1 to 4294967295 elements");
    return success(VectorType::get(Types[0], D->Size, Kind == Type::ScalableVectorTyID));
  case Type::FunctionTyID:
    REQUIRE(!Types.empty() && FunctionType::isValidReturnType(Types[0]), "invalid result type");
    REQUIRE(all_of(Types.drop_front(), FunctionType::isValidArgumentType), "invalid argument type");
    return success(FunctionType::get(Types[0], Types.drop_front(), D->Variadic));
  case Type::StructTyID:
    REQUIRE(all_of(Types, StructType::isValidElementType), "invalid struct element type");
    if (!D->Identified)
      return success(StructType::get(C, Types, D->Packed));
    return success(D->Opaque ? StructType::create(C, D->Name.str())
                          : StructType::create(C, Types, D->Name.str(), D->Packed));
  case Type::TargetExtTyID: {
    TargetExtType *Target = targetType(C, D->Name.str(), Types, *D->Integers);
    REQUIRE(Target, "wrong parameters for this target extension type");
    return success(Target);
  }
  default:
    Type *Primitive = Type::getPrimitiveType(C, Kind);
    REQUIRE(Primitive, "a module cannot hold a typed pointer");
    return success(Primitive);
  }
}
