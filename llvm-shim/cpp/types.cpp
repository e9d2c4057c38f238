// Types, read and made.

#include "ffi.h"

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
  D->Kind = T->getTypeID();
  D->Types = T->subtypes();
  if (auto *Integer = dyn_cast<IntegerType>(T)) {
    D->Size = Integer->getBitWidth();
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

extern "C" Made llbridge_type(Module *M, const TypeData *D) {
  LLVMContext &C = M->getContext();
  ArrayRef<Type *> Types = *D->Types;
  switch (auto Kind = Type::TypeID(D->Kind)) {
  case Type::IntegerTyID:
    REQUIRE(D->Size >= IntegerType::MIN_INT_BITS && D->Size <= IntegerType::MAX_INT_BITS,
            "an integer type has 1 to 8388608 bits");
    return made(IntegerType::get(C, D->Size));
  case Type::PointerTyID:
    REQUIRE(isUInt<24>(D->Size), "an address space has at most 24 bits");
    return made(PointerType::get(C, D->Size));
  case Type::ArrayTyID:
    REQUIRE(Types.size() == 1 && ArrayType::isValidElementType(Types[0]),
            "invalid array element type");
    return made(ArrayType::get(Types[0], D->Size));
  case Type::FixedVectorTyID:
  case Type::ScalableVectorTyID:
    REQUIRE(Types.size() == 1 && VectorType::isValidElementType(Types[0]),
            "invalid vector element type");
    REQUIRE(D->Size && isUInt<32>(D->Size), "a vector has 1 to 4294967295 elements");
    return made(VectorType::get(Types[0], D->Size, Kind == Type::ScalableVectorTyID));
  case Type::FunctionTyID:
    REQUIRE(!Types.empty() && FunctionType::isValidReturnType(Types[0]), "invalid result type");
    REQUIRE(all_of(Types.drop_front(), FunctionType::isValidArgumentType), "invalid argument type");
    return made(FunctionType::get(Types[0], Types.drop_front(), D->Variadic));
  case Type::StructTyID:
    REQUIRE(all_of(Types, StructType::isValidElementType), "invalid struct element type");
    if (!D->Identified)
      return made(StructType::get(C, Types, D->Packed));
    return made(D->Opaque ? StructType::create(C, D->Name.str())
                          : StructType::create(C, Types, D->Name.str(), D->Packed));
  case Type::TargetExtTyID: {
    auto Target = expectedToOptional(TargetExtType::getOrError(C, D->Name.str(), Types, *D->Integers));
    // LLVM checks a target type only the first time that it is asked for.
    REQUIRE(Target && expectedToOptional(TargetExtType::checkParams(*Target)),
            "wrong parameters for this target extension type");
    return made(*Target);
  }
  default:
    Type *Primitive = Type::getPrimitiveType(C, Kind);
    REQUIRE(Primitive, "a module cannot hold a typed pointer");
    return made(Primitive);
  }
}
