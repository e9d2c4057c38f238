// Metadata nodes as flat arrays of fields, and debug records.

#include "ffi.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DebugProgramInstruction.h"

static_assert(sizeof(MDNode) >= 16, "Node::number relies on this");

struct Field {
  enum Tag : uint8_t { Null, Integer, String, Wide, Node, Value, ArgList } Tag = Null;
  union {
    uint64_t Number = 0;
    Bytes Text;
    Bits Raw;
    Metadata *Handle;
    llvm::Value *Operand;
  };

  Field() {}
  explicit Field(uint64_t Number) : Tag(Integer), Number(Number) {}
  explicit Field(Bits Raw) : Tag(Wide), Raw(Raw) {}
  explicit Field(llvm::Value *Operand) : Tag(Value), Operand(Operand) {}
  explicit Field(Metadata *MD) {
    if (!MD)
      return;
    if (auto *S = dyn_cast<MDString>(MD))
      Tag = String, Text = S->getString();
    else if (auto *V = dyn_cast<ValueAsMetadata>(MD))
      Tag = Value, Operand = V->getValue();
    else
      Tag = isa<DIArgList>(MD) ? ArgList : Node, Handle = MD;
  }

  Metadata *get(LLVMContext &C) const {
    switch (Tag) {
    case Null: return nullptr;
    case Integer: return ConstantAsMetadata::get(ConstantInt::get(Type::getInt64Ty(C), Number));
    case String: return MDString::get(C, Text.str());
    case Wide: return ConstantAsMetadata::get(ConstantInt::get(C, *Raw));
    case Value: return ValueAsMetadata::get(Operand);
    default: return Handle;
    }
  }
  bool isWellFormed() const { return Tag != Value || fitsInMetadata(Operand); }
};

// Constructor arguments that are not one plain field.
struct Extent { // A size, offset or bound: an integer field when it is an i64 constant.
  Metadata *MD;
  operator Metadata *() const { return MD; }
};
struct Precise { // An integer of any width. Reading points into the node, so as to make nothing.
  const APInt *Stored;
  APInt Taken = APInt();
  operator const APInt &() const { return Taken; }
};
struct FixedSize { // The same, where LLVM has room only for a number.
  uint64_t Bits;
  operator uint64_t() const { return Bits; }
};
struct Source { // A string that may be empty without being absent.
  MDString *Text;
  operator MDString *() const { return Text; }
};
using Checksum = std::optional<DIFile::ChecksumInfo<MDString *>>; // Two fields: kind and value.
using PtrAuth = std::optional<DIDerivedType::PtrAuthData>;
template <typename T> struct Rest : SmallVector<T, 8> { // All the remaining fields.
  using SmallVector<T, 8>::SmallVector;
};

// A field for the language, and in later versions one for its version and one for its dialect.
struct Language {
  uint16_t Name = 0;
  std::optional<uint32_t> Version;
  uint16_t Dialect = 0;

  Language() = default;
  BEFORE_22(Language(unsigned Name) : Name(Name) {}
            operator unsigned() const { return Name; })
  SINCE_22(Language(DISourceLanguageName L) : Name(L.getName()) SINCE_23(, Dialect(L.getDialect())) {
    if (L.hasVersionedName())
      Version = L.getVersion();
  }
  operator DISourceLanguageName() const {
    return Version ? DISourceLanguageName(Name, *Version SINCE_23(, Dialect))
                   : DISourceLanguageName(Name SINCE_23(, Dialect));
  })
};

// One row per kind of node: the names of its fields, then the arguments of its constructor, each
// as the expression that reads it back. Both directions come from the row.
#define NODE(CLASS, NAMES, ...)                                                                    \
  static auto argumentsOf([[maybe_unused]] CLASS *N) { return std::make_tuple(__VA_ARGS__); }      \
  static StringRef namesOf(CLASS *) { return NAMES; }
#define RAW(NAME) N->getRaw##NAME()
#define GET(NAME) N->get##NAME()
#define EXTENT(NAME) Extent{RAW(NAME)}
#define SIZE(NAME) BEFORE_21(FixedSize{GET(NAME)}) SINCE_21(EXTENT(NAME))
#define TAG unsigned(N->getTag())

NODE(MDTuple, "operands", Rest<Metadata *>(N->op_begin(), N->op_end()))
NODE(DILocation, "line column scope inlinedAt isImplicitCode" SINCE_21(" atomGroup atomRank"),
     GET(Line), GET(Column), RAW(Scope), RAW(InlinedAt), N->isImplicitCode()
     SINCE_21(, GET(AtomGroup), GET(AtomRank)))
NODE(DIExpression, "elements", Rest<uint64_t>(GET(Elements)))
NODE(DIGlobalVariableExpression, "var expr", RAW(Variable), RAW(Expression))
NODE(GenericDINode, "tag header operands",
     TAG, RAW(Header), Rest<Metadata *>(N->dwarf_op_begin(), N->dwarf_op_end()))
NODE(DISubrange, "count lowerBound upperBound stride",
     EXTENT(CountNode), EXTENT(LowerBound), EXTENT(UpperBound), EXTENT(Stride))
NODE(DIGenericSubrange, "count lowerBound upperBound stride",
     RAW(CountNode), RAW(LowerBound), RAW(UpperBound), RAW(Stride))
NODE(DIEnumerator, "value isUnsigned name", Precise{&GET(Value)}, N->isUnsigned(), RAW(Name))
NODE(DIBasicType,
     "tag name " SINCE_23("file line scope ") "sizeInBits alignInBits encoding "
     SINCE_20("numExtraInhabitants ") SINCE_22("dataSizeInBits ") "flags",
     TAG, RAW(Name), SINCE_23(RAW(File), GET(Line), RAW(Scope), ) SIZE(SizeInBits), GET(AlignInBits),
     GET(Encoding), SINCE_20(GET(NumExtraInhabitants), ) SINCE_22(GET(DataSizeInBits), ) GET(Flags))
SINCE_21(NODE(DIFixedPointType,
     "tag name " SINCE_23("file line scope ") "sizeInBits alignInBits encoding flags kind factor "
     "numerator denominator",
     TAG, RAW(Name), SINCE_23(RAW(File), GET(Line), RAW(Scope), ) SIZE(SizeInBits), GET(AlignInBits),
     GET(Encoding), GET(Flags), unsigned(GET(Kind)), GET(FactorRaw), Precise{&GET(NumeratorRaw)},
     Precise{&GET(DenominatorRaw)}))
NODE(DIStringType,
     "tag name stringLength stringLengthExp stringLocationExp sizeInBits alignInBits encoding",
     TAG, RAW(Name), RAW(StringLength), RAW(StringLengthExp), RAW(StringLocationExp),
     SIZE(SizeInBits), GET(AlignInBits), GET(Encoding))
NODE(DIDerivedType,
     "tag name file line scope baseType sizeInBits alignInBits offsetInBits dwarfAddressSpace "
     "ptrAuth flags extraData annotations",
     TAG, RAW(Name), RAW(File), GET(Line), RAW(Scope), RAW(BaseType), SIZE(SizeInBits),
     GET(AlignInBits), SIZE(OffsetInBits), GET(DWARFAddressSpace), GET(PtrAuthData), GET(Flags),
     RAW(ExtraData), RAW(Annotations))
SINCE_21(NODE(DISubrangeType,
     "name file line scope sizeInBits alignInBits flags baseType lowerBound upperBound stride bias",
     RAW(Name), RAW(File), GET(Line), RAW(Scope), SIZE(SizeInBits), GET(AlignInBits), GET(Flags),
     RAW(BaseType), EXTENT(LowerBound), EXTENT(UpperBound), EXTENT(Stride), EXTENT(Bias)))
NODE(DICompositeType,
     "tag name file line scope baseType sizeInBits alignInBits offsetInBits flags elements "
     "runtimeLang " SINCE_21("enumKind ") "vtableHolder templateParams identifier discriminator "
     "dataLocation associated allocated rank annotations"
     SINCE_20(" specification numExtraInhabitants") SINCE_21(" bitStride"),
     TAG, RAW(Name), RAW(File), GET(Line), RAW(Scope), RAW(BaseType), SIZE(SizeInBits),
     GET(AlignInBits), SIZE(OffsetInBits), GET(Flags), RAW(Elements), GET(RuntimeLang),
     SINCE_21(GET(EnumKind), ) RAW(VTableHolder), RAW(TemplateParams), RAW(Identifier), RAW(Discriminator),
     RAW(DataLocation), RAW(Associated), RAW(Allocated), EXTENT(Rank), RAW(Annotations)
     SINCE_20(, RAW(Specification), GET(NumExtraInhabitants)) SINCE_21(, EXTENT(BitStride)))
NODE(DISubroutineType, "flags callingConvention types", GET(Flags), GET(CC), RAW(TypeArray))
NODE(DIFile, "name directory checksumKind checksum source",
     RAW(Filename), RAW(Directory), RAW(Checksum), Source{RAW(Source)})
NODE(DICompileUnit,
     "sourceLanguage " SINCE_22("sourceLanguageVersion ") SINCE_23("dialect ")
     "file producer isOptimized flags runtimeVersion "
     "splitDebugFilename emissionKind enums retainedTypes globals imports macros dwoId "
     "splitDebugInlining debugInfoForProfiling nameTableKind rangesBaseAddress sysroot sdk",
     Language(GET(SourceLanguage)), RAW(File), RAW(Producer), N->isOptimized(), RAW(Flags),
     GET(RuntimeVersion), RAW(SplitDebugFilename), unsigned(GET(EmissionKind)), RAW(EnumTypes),
     RAW(RetainedTypes), RAW(GlobalVariables), RAW(ImportedEntities), RAW(Macros), GET(DWOId),
     GET(SplitDebugInlining), GET(DebugInfoForProfiling), unsigned(GET(NameTableKind)),
     GET(RangesBaseAddress), RAW(SysRoot), RAW(SDK))
NODE(DISubprogram,
     "scope name linkageName file line type scopeLine containingType virtualIndex thisAdjustment "
     "flags subprogramFlags compileUnit templateParams declaration retainedNodes thrownTypes "
     "annotations targetFuncName" SINCE_21(" keyInstructions"),
     RAW(Scope), RAW(Name), RAW(LinkageName), RAW(File), GET(Line), RAW(Type), GET(ScopeLine),
     RAW(ContainingType), GET(VirtualIndex), GET(ThisAdjustment), GET(Flags), GET(SPFlags),
     RAW(Unit), RAW(TemplateParams), RAW(Declaration), RAW(RetainedNodes), RAW(ThrownTypes),
     RAW(Annotations), RAW(TargetFuncName) SINCE_21(, GET(KeyInstructionsEnabled)))
NODE(DILexicalBlock, "scope file line column", RAW(Scope), RAW(File), GET(Line), uint16_t(GET(Column)))
NODE(DILexicalBlockFile, "scope file discriminator", RAW(Scope), RAW(File), GET(Discriminator))
NODE(DINamespace, "scope name exportSymbols", RAW(Scope), RAW(Name), GET(ExportSymbols))
NODE(DIModule, "file scope name configMacros includePath apinotes line isDecl",
     RAW(File), RAW(Scope), RAW(Name), RAW(ConfigurationMacros), RAW(IncludePath),
     RAW(APINotesFile), GET(LineNo), GET(IsDecl))
NODE(DITemplateTypeParameter, "name type defaulted", RAW(Name), RAW(Type), N->isDefault())
NODE(DITemplateValueParameter, "tag name type defaulted value",
     TAG, RAW(Name), RAW(Type), N->isDefault(), GET(Value))
NODE(DIGlobalVariable,
     "scope name linkageName file line type isLocalToUnit isDefined declaration templateParams "
     "alignInBits annotations",
     RAW(Scope), RAW(Name), RAW(LinkageName), RAW(File), GET(Line), RAW(Type), N->isLocalToUnit(),
     N->isDefinition(), RAW(StaticDataMemberDeclaration), RAW(TemplateParams), GET(AlignInBits),
     RAW(Annotations))
NODE(DILocalVariable, "scope name file line type arg flags alignInBits annotations",
     RAW(Scope), RAW(Name), RAW(File), GET(Line), RAW(Type), uint16_t(GET(Arg)), GET(Flags),
     GET(AlignInBits), RAW(Annotations))
NODE(DILabel, "scope name file line" SINCE_21(" column isArtificial coroSuspendIdx"),
     RAW(Scope), RAW(Name), RAW(File), GET(Line) SINCE_21(, GET(Column), N->isArtificial(), GET(CoroSuspendIdx)))
NODE(DIObjCProperty, "name file line getter setter attributes type",
     RAW(Name), RAW(File), GET(Line), RAW(GetterName), RAW(SetterName), GET(Attributes), RAW(Type))
NODE(DIImportedEntity, "tag scope entity file line name elements",
     TAG, RAW(Scope), RAW(Entity), RAW(File), GET(Line), RAW(Name), RAW(Elements))
NODE(DIAssignID, "", )
NODE(DIMacro, "type line name value", GET(MacinfoType), GET(Line), RAW(Name), RAW(Value))
NODE(DIMacroFile, "type line file nodes", GET(MacinfoType), GET(Line), RAW(File), RAW(Elements))
NODE(DICommonBlock, "scope decl name file line", RAW(Scope), RAW(Decl), RAW(Name), RAW(File), GET(LineNo))

#undef NODE
#undef RAW
#undef GET
#undef EXTENT
#undef SIZE
#undef TAG

// Turns constructor arguments into fields. Signed integers are sign-extended.
struct FieldWriter {
  SmallVector<Field, 32> Fields;

  template <typename T> std::enable_if_t<std::is_integral_v<T> || std::is_enum_v<T>> put(T N) {
    Fields.emplace_back(uint64_t(N));
  }
  void put(Metadata *MD) { Fields.push_back(Field(MD)); }
  void put(Extent E) {
    auto *Integer = mdconst::dyn_extract_or_null<ConstantInt>(E.MD);
    Integer && Integer->getBitWidth() == 64 ? put(Integer->getZExtValue()) : put(E.MD);
  }
  void put(const Precise &P) {
    const APInt &N = *P.Stored;
    if (N.getBitWidth() == 64 || N.getBitWidth() == 0)
      return put(N.getZExtValue());
    Fields.emplace_back(Bits{N.getRawData(), N.getBitWidth()});
  }
  void put(std::optional<unsigned> N) { N ? put(*N) : put(nullptr); }
  void put(PtrAuth P) { P ? put(P->RawData) : put(nullptr); }
  void put(Source S) { put(S.Text); }
  void put(FixedSize S) { put(S.Bits); }
  void put(Language L) { put(L.Name) SINCE_22(, put(L.Version)) SINCE_23(, put(L.Dialect)); }
  void put(Checksum Sum) { put(Sum ? unsigned(Sum->Kind) : 0), put(Sum ? Sum->Value : nullptr); }
  template <typename T> void put(const Rest<T> &Items) {
    for (T Item : Items)
      put(Item);
  }
};

// Turns fields into constructor arguments. A null field is zero where a number is needed.
struct FieldReader {
  LLVMContext &C;
  ArrayRef<Field> Fields;
  const char *Error = nullptr;

  void require(bool Condition, const char *Message) {
    if (!Condition && !Error)
      Error = Message;
  }
  Field next() {
    require(!Fields.empty(), "the node has too few fields");
    return Fields.empty() ? Field() : takeFirst(Fields);
  }
  bool skipNull() { return !Fields.empty() && Fields[0].Tag == Field::Null && (next(), true); }

  template <typename T> std::enable_if_t<std::is_integral_v<T> || std::is_enum_v<T>> take(T &N) {
    Field F = next();
    require(F.Tag == Field::Integer || F.Tag == Field::Null, "a field of the node must be a number");
    uint64_t Number = F.Tag == Field::Integer ? F.Number : 0;
    N = T(Number);
    require(uint64_t(N) == Number, "a number in the node is too large for its field");
  }
  void take(Metadata *&MD) {
    Field F = next();
    bool Global = F.Tag != Field::ArgList && (F.Tag != Field::Value || isa<Constant>(F.Operand));
    require(Global, "a node cannot refer to a value of a function");
    require(F.isWellFormed(), "metadata cannot hold this value");
    MD = Error ? nullptr : F.get(C);
  }
  void take(Source &S) {
    Field F = next();
    require(F.Tag == Field::String || F.Tag == Field::Null, "a field of the node must be a string");
    S.Text = F.Tag == Field::String ? MDString::get(C, F.Text.str()) : nullptr;
  }
  void take(MDString *&Text) {
    Source S;
    take(S);
    Text = S.Text && S.Text->getLength() ? S.Text : nullptr;
  }
  void take(Extent &E) {
    take(E.MD);
    require(!isa_and_nonnull<ConstantAsMetadata>(E.MD) || mdconst::hasa<ConstantInt>(E.MD),
            "a constant size or bound must be an integer");
  }
  void take(Precise &P) {
    Extent E;
    take(E);
    auto *Integer = mdconst::dyn_extract_or_null<ConstantInt>(E.MD);
    require(Integer || !E.MD, "a field of the node must be a number");
    P.Taken = Integer ? Integer->getValue() : APInt(64, 0);
  }
  void take(std::optional<unsigned> &N) {
    if (!skipNull())
      take(N.emplace());
  }
  void take(PtrAuth &P) {
    if (!skipNull())
      take(P.emplace(0).RawData);
  }
  void take(FixedSize &S) {
    Field F = next();
    auto *Integer = F.Tag == Field::Value ? dyn_cast<ConstantInt>(F.Operand) : nullptr;
    bool IsConstant = Integer && Integer->getBitWidth() <= 64;
    require(IsConstant || F.Tag <= Field::Integer, LACKS("sizes or offsets other than plain numbers"));
    S.Bits = IsConstant ? Integer->getZExtValue() : F.Tag == Field::Integer ? F.Number : 0;
  }
  void take(Language &L) { take(L.Name) SINCE_22(, take(L.Version)) SINCE_23(, take(L.Dialect)); }
  void take(Checksum &Sum) {
    unsigned Kind;
    Source Value;
    take(Kind), take(Value);
    require(Kind <= DIFile::CSK_Last && !Kind == !Value.Text, "a checksum needs a kind and a value");
    if (Kind)
      Sum.emplace(DIFile::ChecksumKind(Kind), Value.Text);
  }
  template <typename T> void take(Rest<T> &Items) {
    Items.resize(Fields.size());
    for (T &Item : Items)
      take(Item);
  }
};

// What constructors assert, or would silently cut off.
template <typename Class, typename Arguments> static void checkNode(FieldReader &R, Arguments &A) {
  using std::get, std::is_same_v;
  if constexpr (is_same_v<Class, DILocation>) {
    R.require(get<2>(A), "a location needs a scope");
    R.require(isUInt<16>(get<1>(A)), "a column has at most 16 bits");
    SINCE_21(R.require(isUInt<61>(get<5>(A)) && isUInt<3>(get<6>(A)), "an atom's group or rank is too large");)
  } else if constexpr (is_same_v<Class, DICompileUnit>) {
    R.require(get<7>(A) <= DICompileUnit::LastEmissionKind, "unknown emission kind");
    R.require(get<16>(A) <= unsigned(DICompileUnit::DebugNameTableKind::LastDebugNameTableKind),
              "unknown name table kind");
  } else if constexpr (std::is_base_of_v<DILexicalBlockBase, Class> ||
                       is_same_v<Class, DILocalVariable> || is_same_v<Class, DILabel>) {
    R.require(get<0>(A), "the node needs a scope");
  } else if constexpr (std::tuple_size_v<Arguments> > 0) {
    // A leading `unsigned` is the tag, which nodes store in 16 bits.
    if constexpr (is_same_v<std::tuple_element_t<0, Arguments>, unsigned>)
      R.require(isUInt<16>(get<0>(A)), "a tag has at most 16 bits");
  }
}

template <typename Class> static OrError makeNode(FieldReader R, bool Distinct) {
  decltype(argumentsOf(static_cast<Class *>(nullptr))) Arguments;
  std::apply([&](auto &...Argument) { (R.take(Argument), ...); }, Arguments);
  R.require(R.Fields.empty(), "the node has too many fields");
  checkNode<Class>(R, Arguments);
  REQUIRE(!R.Error, R.Error);
  if (Distinct)
    return success(std::apply([&](auto &...A) { return Class::getDistinct(R.C, A...); }, Arguments));
  if constexpr (is_one_of<Class, DICompileUnit, DIAssignID>::value)
    return {nullptr, "a node of this kind must be distinct"};
  else
    return success(std::apply([&](auto &...A) { return Class::get(R.C, A...); }, Arguments));
}

struct NodeData {
  uint8_t Kind;
  bool Distinct;
  Slice<Field> Fields;
};

extern "C" void llbridge_node_data(Scratch *S, MDNode *N, NodeData *D) {
  for (const MDOperand &Operand : N->operands())
    __builtin_prefetch(Operand.get());
  FieldWriter W;
  auto Put = [&](const auto &...Argument) { (W.put(Argument), ...); };
  switch (N->getMetadataID()) {
#define HANDLE_MDNODE_LEAF(CLASS)                                                                  \
  case Metadata::CLASS##Kind: std::apply(Put, argumentsOf(cast<CLASS>(N))); break;
#include "llvm/IR/Metadata.def"
  }
  *D = {uint8_t(N->getMetadataID()), N->isDistinct(), S->copy<Field>(W.Fields)};
}

extern "C" OrError llbridge_node(Module *M, const NodeData *D) {
  switch (D->Kind) {
#define HANDLE_MDNODE_LEAF(CLASS)                                                                  \
  case Metadata::CLASS##Kind: return makeNode<CLASS>({M->getContext(), *D->Fields}, D->Distinct);
#include "llvm/IR/Metadata.def"
  }
  return {nullptr, "not a kind of node"};
}

extern "C" bool llbridge_node_kind(uint8_t Kind, Bytes *Name, Bytes *Fields) {
  switch (Kind) {
#define HANDLE_MDNODE_LEAF(CLASS)                                                                  \
  case Metadata::CLASS##Kind:                                                                      \
    *Name = StringRef(#CLASS), *Fields = namesOf(static_cast<CLASS *>(nullptr));                   \
    return true;
#include "llvm/IR/Metadata.def"
  }
  return false;
}

struct LocationData {
  MDNode *Scope, *InlinedAt;
  uint64_t AtomGroup;
  uint32_t Line;
  uint16_t Column;
  uint8_t AtomRank;
  bool Implicit, Distinct;
};

extern "C" bool llbridge_location_data(MDNode *N, LocationData *D) {
  auto *L = dyn_cast<DILocation>(N);
  if (!L || !isa_and_nonnull<MDNode>(L->getRawScope()) ||
      (L->getRawInlinedAt() && !isa<MDNode>(L->getRawInlinedAt())))
    return false;
  *D = {cast<MDNode>(L->getRawScope()), cast_or_null<MDNode>(L->getRawInlinedAt()),
        /*AtomGroup=*/0, L->getLine(), uint16_t(L->getColumn()), /*AtomRank=*/0,
        L->isImplicitCode(), L->isDistinct()};
  SINCE_21(D->AtomGroup = L->getAtomGroup(); D->AtomRank = L->getAtomRank();)
  return true;
}

extern "C" OrError llbridge_location(Module *M, const LocationData *D) {
  BEFORE_21(REQUIRE(!D->AtomGroup && !D->AtomRank, LACKS("'atomGroup' or 'atomRank' in a location"));)
  Field Fields[] = {Field(uint64_t(D->Line)), Field(uint64_t(D->Column)), Field(D->Scope),
                    Field(D->InlinedAt), Field(uint64_t(D->Implicit)),
                    SINCE_21(Field(D->AtomGroup), Field(uint64_t(D->AtomRank)))};
  return makeNode<DILocation>({M->getContext(), Fields}, D->Distinct);
}

extern "C" void llbridge_node_edges(Scratch *S, MDNode *N, Slice<MDNode *> *Out) {
  *Out = S->map<MDNode *>(N->operands(), [](auto &Op) { return dyn_cast_or_null<MDNode>(Op.get()); });
}

extern "C" void llbridge_redirect_edge(MDNode *N, size_t Index, MDNode *From, MDNode *To) {
  if (Index < N->getNumOperands() && N->getOperand(Index) == From)
    N->replaceOperandWith(Index, To);
}

extern "C" void llbridge_arg_list_values(Scratch *S, DIArgList *List, Slice<Value *> *Out) {
  *Out = S->map<Value *>(List->getArgs(), [](ValueAsMetadata *V) { return V->getValue(); });
}

extern "C" OrError llbridge_arg_list(Module *M, Value *const *Values, size_t Count) {
  SmallVector<ValueAsMetadata *> Arguments;
  for (Value *V : ArrayRef(Values, Count)) {
    REQUIRE(fitsInMetadata(V), "metadata cannot hold this value");
    Arguments.push_back(ValueAsMetadata::get(V));
  }
  return success(static_cast<Metadata *>(DIArgList::get(M->getContext(), Arguments)));
}

extern "C" void llbridge_wrapped_metadata(Value *V, Field *Out) {
  auto *Wrapper = dyn_cast<MetadataAsValue>(V);
  *Out = Wrapper ? Field(Wrapper->getMetadata()) : Field();
}

extern "C" OrError llbridge_wrap_metadata(Module *M, const Field *F) {
  REQUIRE(F->isWellFormed(), "metadata cannot hold this value");
  return success(MetadataAsValue::get(M->getContext(), F->get(M->getContext())));
}

struct RecordData {
  uint8_t Kind; // A DbgVariableRecord::LocationType, or Label.
  MDNode *Location, *Variable, *Expression, *AssignID, *AddressExpression;
  Field Value, Address;

  static constexpr uint8_t Label = 4;
};

extern "C" bool llbridge_has_record_kind(uint8_t Kind) {
  return Kind == RecordData::Label || Kind < uint8_t(DbgVariableRecord::LocationType::End);
}

extern "C" void llbridge_records(Scratch *S, Value *V, Slice<RecordData> *Out) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I)
    return;
  *Out = S->map<RecordData>(I->getDbgRecordRange(), [](DbgRecord &R) {
    RecordData D = {};
    D.Location = R.getDebugLoc().getAsMDNode();
    if (auto *Label = dyn_cast<DbgLabelRecord>(&R)) {
      D.Kind = RecordData::Label;
      D.Variable = Label->getRawLabel();
      return D;
    }
    auto &Record = cast<DbgVariableRecord>(R);
    D.Kind = uint8_t(Record.getType());
    D.Variable = Record.getRawVariable();
    D.Expression = Record.getRawExpression();
    D.Value = Field(Record.getRawLocation());
    if (Record.isDbgAssign()) {
      D.AssignID = dyn_cast_or_null<MDNode>(Record.getRawAssignID());
      D.AddressExpression = Record.getRawAddressExpression();
      D.Address = Field(Record.getRawAddress());
    }
    return D;
  });
}

extern "C" OrError llbridge_insert_record(Value *Before, const RecordData *D) {
  auto *I = dyn_cast<Instruction>(Before);
  REQUIRE(I && !isa<PHINode>(I), "a debug record goes before an instruction other than a phi");
  REQUIRE(isa_and_nonnull<DILocation>(D->Location), "a debug record needs a location with a scope");
  REQUIRE(llbridge_has_record_kind(D->Kind), LACKS("'#dbg_declare_value'"));
  DbgRecord *Record;
  if (D->Kind == RecordData::Label) {
    REQUIRE(isa_and_nonnull<DILabel>(D->Variable), "the record needs a label");
    Record = DbgLabelRecord::createUnresolvedDbgLabelRecord(D->Variable BEFORE_23(, D->Location));
  } else {
    auto Kind = DbgVariableRecord::LocationType(D->Kind);
    auto IsLocation = [](const Field &F) { return F.Tag >= Field::Node && F.isWellFormed(); };
    REQUIRE(IsLocation(D->Value) && isa_and_nonnull<DILocalVariable>(D->Variable) &&
                isa_and_nonnull<DIExpression>(D->Expression),
            "the record needs a value, a local variable and an expression");
    REQUIRE(Kind != DbgVariableRecord::LocationType::Assign ||
                (IsLocation(D->Address) && isa_and_nonnull<DIAssignID>(D->AssignID) &&
                 isa_and_nonnull<DIExpression>(D->AddressExpression)),
            "the record needs an assignment id, an address and its expression");
    bool Assign = Kind == DbgVariableRecord::LocationType::Assign;
    LLVMContext &C = I->getContext();
    Record = DbgVariableRecord::createUnresolvedDbgVariableRecord(
        Kind, D->Value.get(C), D->Variable, D->Expression, Assign ? D->AssignID : nullptr,
        Assign ? D->Address.get(C) : nullptr, Assign ? D->AddressExpression : nullptr BEFORE_23(, D->Location));
  }
  SINCE_23(Record->setDebugLoc(cast<DILocation>(D->Location));)
  I->getParent()->insertDbgRecordBefore(Record, I->getIterator());
  return success(nullptr);
}
