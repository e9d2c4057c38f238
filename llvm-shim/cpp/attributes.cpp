// Attributes of functions, calls, arguments and variables.

#include "ffi.h"
#include "llvm/IR/ConstantRangeList.h"
#include "llvm/Support/ModRef.h"

enum class AttributeClass : uint8_t { Flag, Integer, Type, Range, Ranges, String };

struct AttributeData {
  Bytes Name;
  AttributeClass Class;
  uint64_t Integer;
  Type *Ty;
  Slice<Bits> Bounds;
  Bytes String;
};

static AttributeClass classOf(Attribute::AttrKind Kind) {
  return Attribute::isIntAttrKind(Kind)                 ? AttributeClass::Integer
         : Attribute::isTypeAttrKind(Kind)              ? AttributeClass::Type
         : Attribute::isConstantRangeAttrKind(Kind)     ? AttributeClass::Range
         : Attribute::isConstantRangeListAttrKind(Kind) ? AttributeClass::Ranges
                                                        : AttributeClass::Flag;
}

// `dead_on_return` may have a number of bytes in later versions. Without one it is a flag in all.
static bool hasOptionalSize([[maybe_unused]] Attribute::AttrKind Kind) {
  return false SINCE_23(|| Kind == Attribute::DeadOnReturn);
}
static constexpr uint64_t NoSize = UINT64_MAX;

extern "C" bool llbridge_attribute_kind(unsigned Index, Bytes *Name, AttributeClass *Class) {
  if (Index + 1 >= Attribute::EndAttrKinds)
    return false;
  auto Kind = Attribute::AttrKind(Index + 1);
  *Name = Attribute::getNameFromAttrKind(Kind);
  *Class = hasOptionalSize(Kind) ? AttributeClass::Flag : classOf(Kind);
  return true;
}

// Where LLVM keeps each location of a `memory` attribute, in the order of the shim's payload. One that
// it lacks is part of the other memory.
using Where = IRMemLocation;
static constexpr Where MemoryLocations[] = {
    Where::ArgMem,
    Where::InaccessibleMem,
    BEFORE_21(Where::Other) SINCE_21(Where::ErrnoMem),
    Where::Other,
    BEFORE_22(Where::Other) SINCE_22(Where::TargetMem0),
    BEFORE_22(Where::Other) SINCE_22(Where::TargetMem1),
};
static_assert(int(Where::Last) + 1 == 3 SINCE_21(+1) SINCE_22(+2), "a new location needs a row");

static uint64_t payloadOf(MemoryEffects Effects) {
  uint64_t Payload = 0;
  for (auto [Index, Location] : enumerate(MemoryLocations))
    Payload |= uint64_t(Effects.getModRef(Location)) << 2 * Index;
  return Payload;
}

static MemoryEffects effectsOf(uint64_t Payload) {
  MemoryEffects Effects = MemoryEffects::none();
  for (auto [Index, Location] : enumerate(MemoryLocations))
    Effects |= MemoryEffects(Location, ModRefInfo(Payload >> 2 * Index & 3));
  return Effects;
}

extern "C" void llbridge_attribute_data(Scratch *S, AttributeSet Set, Slice<AttributeData> *Out) {
  *Out = S->map<AttributeData>(Set, [&](Attribute A) {
    AttributeData D = {};
    if (A.isStringAttribute()) {
      D.Name = A.getKindAsString();
      D.Class = AttributeClass::String;
      D.String = A.getValueAsString();
      return D;
    }
    D.Name = Attribute::getNameFromAttrKind(A.getKindAsEnum());
    D.Class = classOf(A.getKindAsEnum());
    if (A.hasAttribute(Attribute::Memory))
      D.Integer = payloadOf(A.getMemoryEffects());
    else if (hasOptionalSize(A.getKindAsEnum()) && A.getValueAsInt() == NoSize)
      D.Class = AttributeClass::Flag;
    else if (A.isIntAttribute())
      D.Integer = A.getValueAsInt();
    else if (A.isTypeAttribute())
      D.Ty = A.getValueAsType();
    else if (A.isConstantRangeAttribute())
      D.Bounds = boundsOf(*S, A.getValueAsConstantRange());
    else if (A.isConstantRangeListAttribute())
      D.Bounds = boundsOf(*S, A.getValueAsConstantRangeList());
    return D;
  });
}

// Whether LLVM can print and read back this payload.
static bool isPayload(Attribute::AttrKind Kind, uint64_t Value) {
  // Each half of a captures payload: `address` includes `address_is_null`, and so for provenance.
  [[maybe_unused]] auto IsCapture = [](uint64_t Bits) { return (Bits & 3) != 2 && (Bits & 12) != 8; };
  switch (Kind) {
  case Attribute::Alignment: return isAlignment(Value);
  case Attribute::StackAlignment: return isAlignment(Value) && isUInt<32>(Value);
  case Attribute::Dereferenceable:
  case Attribute::DereferenceableOrNull: return Value;
  case Attribute::UWTable: return Value == 1 || Value == 2;
  case Attribute::Memory: return Value <= payloadOf(MemoryEffects::unknown());
  SINCE_20(case Attribute::Captures: return isUInt<8>(Value) && IsCapture(Value) && IsCapture(Value >> 4);)
  SINCE_23(case Attribute::DenormalFPEnv: return isUInt<8>(Value);)
  SINCE_23(case Attribute::DeadOnReturn: return Value;)
  case Attribute::NoFPClass: return Value && Value <= fcAllFlags;
  case Attribute::AllocKind: return isUInt<6>(Value);
  default: return true;
  }
}

extern "C" OrError llbridge_attribute_set(Module *M, const AttributeData *All, size_t Count) {
  LLVMContext &C = M->getContext();
  AttrBuilder Set(C);
  for (const AttributeData &D : ArrayRef(All, Count)) {
    if (D.Class == AttributeClass::String) {
      Set.addAttribute(D.Name.str(), D.String.str());
      continue;
    }
    Attribute::AttrKind Kind = Attribute::getAttrKindFromName(D.Name.str());
    REQUIRE(Kind != Attribute::None, LACKS("such attribute"));
    if (hasOptionalSize(Kind) && D.Class == AttributeClass::Flag) {
      Set.addRawIntAttr(Kind, NoSize);
      continue;
    }
    REQUIRE(classOf(Kind) != AttributeClass::Flag || D.Class == AttributeClass::Flag, LACKS("value for it"));
    REQUIRE(classOf(Kind) == D.Class, "the attribute takes another kind of value");
    SmallVector<ConstantRange, 1> Ranges;
    for (size_t I = 0; I + 1 < D.Bounds.Size; I += 2) {
      auto Range = rangeBetween(D.Bounds.Data[I], D.Bounds.Data[I + 1]);
      REQUIRE(Range && !Range->isFullSet(), "invalid bounds for a range");
      Ranges.push_back(*Range);
    }
    switch (D.Class) {
    case AttributeClass::Integer:
      REQUIRE(isPayload(Kind, D.Integer), "the attribute's value is out of range");
      REQUIRE(Kind != Attribute::Memory || payloadOf(effectsOf(D.Integer)) == D.Integer,
              LACKS(BEFORE_21("'errnoMem', ") "'targetMem0' or 'targetMem1' apart from other memory"));
      Set.addRawIntAttr(Kind, Kind == Attribute::Memory ? effectsOf(D.Integer).toIntValue() : D.Integer);
      break;
    case AttributeClass::Type:
      REQUIRE(D.Ty, "the attribute takes a type");
      Set.addTypeAttr(Kind, D.Ty);
      break;
    case AttributeClass::Range:
      REQUIRE(Ranges.size() == 1, "the attribute takes one range");
      Set.addConstantRangeAttr(Kind, Ranges[0]);
      break;
    case AttributeClass::Ranges:
      REQUIRE(all_of(Ranges, [](auto &R) { return R.getBitWidth() == 64; }) &&
                  ConstantRangeList::isOrderedRanges(Ranges),
              "the attribute takes ascending, separate 64-bit ranges");
      Set.addConstantRangeListAttr(Kind, Ranges);
      break;
    default:
      Set.addAttribute(Kind);
    }
  }
  return success(bit_cast<void *>(AttributeSet::get(C, Set)));
}

// A list is its sets in this order: function, result, arguments.
extern "C" void llbridge_attribute_sets(AttributeList List, Slice<AttributeSet> *Out) {
  *Out = List.isEmpty() ? Slice<AttributeSet>() : Slice(List.begin(), List.getNumAttrSets());
}

extern "C" void *llbridge_attribute_list(Module *M, AttributeSet Function, AttributeSet Result,
                                         const AttributeSet *Arguments, size_t Count) {
  return bit_cast<void *>(AttributeList::get(M->getContext(), Function,
                                             Result, {Arguments, Count}));
}
