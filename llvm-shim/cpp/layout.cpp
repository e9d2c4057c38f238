// The layout of each struct that mirrors one in Rust, for a test there to compare with its own.

#include "ffi.h"

// Writes a line: the name, size and alignment of `S`, then the offset and size of each field.
template <typename S, typename... Fields>
static void describeLayout(raw_ostream &Out, StringRef Name, Fields S::*...Members) {
  union Storage {
    char Start;
    S Object;
    Storage() {}
  } Example;
  Out << Name << ' ' << sizeof(S) << ' ' << alignof(S);
  ((Out << ' ' << reinterpret_cast<char *>(&(Example.Object.*Members)) - &Example.Start << '+' << sizeof(Fields)), ...);
  Out << '\n';
}

extern "C" void llbridge_layouts(const Sink *Text) {
  SinkStream Out(*Text);
#define LAYOUT(NAME, ...)                                                                          \
  {                                                                                                \
    using S = NAME;                                                                                \
    describeLayout<S>(Out, #NAME, __VA_ARGS__);                                                    \
  }
  LAYOUT(Bytes, &S::Data, &S::Size)
  LAYOUT(Bits, &S::Words, &S::Width)
  LAYOUT(OrError, &S::Object, &S::Error)
  LAYOUT(Sink, &S::State, &S::Write)
  LAYOUT(Attachment, &S::Kind, &S::Node)
  LAYOUT(AttributeData, &S::Name, &S::Class, &S::Integer, &S::Ty, &S::Bounds, &S::String)
  LAYOUT(ConstantParts, &S::Kind, &S::Code, &S::Predicate, &S::Flags, &S::Ty, &S::SourceType, &S::Words, &S::Data,
         &S::Operands, &S::InRange, &S::Mask)
  LAYOUT(InlineAsmData, &S::Signature, &S::Text, &S::Constraints, &S::SideEffects, &S::AlignStack, &S::Intel,
         &S::CanUnwind)
  LAYOUT(GlobalOperands, &S::Target, &S::Personality, &S::Prefix, &S::Prologue)
  LAYOUT(GlobalData, &S::Kind, &S::Linkage, &S::Visibility, &S::DllStorage, &S::ThreadLocal, &S::UnnamedAddr,
         &S::CodeModel, &S::Sanitizers, &S::DsoLocal, &S::IsConstant, &S::ExternallyInitialized, &S::HasCollector,
         &S::CallingConvention, &S::AddressSpace, &S::Alignment, &S::PreferredAlignment, &S::ValueType, &S::Group,
         &S::Attributes, &S::Name, &S::Section, &S::Partition, &S::Collector)
  LAYOUT(ComdatData, &S::Handle, &S::Name, &S::Selection)
  LAYOUT(Bundle, &S::Tag, &S::Size)
  LAYOUT(Properties, &S::Code, &S::Variant, &S::Ordering, &S::FailureOrdering, &S::SyncScope, &S::CallingConvention,
         &S::Flags, &S::Alignment, &S::ElementType, &S::Attributes)
  LAYOUT(InstructionData, &S::P, &S::Ty, &S::Name, &S::Location, &S::Operands, &S::Blocks, &S::Indices, &S::Bundles,
         &S::Attachments, &S::HasRecords)
  LAYOUT(Lto, &S::Summary, &S::Hash)
  LAYOUT(BitcodeEntry, &S::Parts, &S::IsThin, &S::IsSplit)
  LAYOUT(BitcodeExtent, &S::Length, &S::Modules)
  LAYOUT(NodeData, &S::Kind, &S::Distinct, &S::Fields)
  LAYOUT(LocationData, &S::Scope, &S::InlinedAt, &S::AtomGroup, &S::Line, &S::Column, &S::AtomRank, &S::Implicit,
         &S::Distinct)
  LAYOUT(RecordData, &S::Kind, &S::Location, &S::Variable, &S::Expression, &S::AssignID, &S::AddressExpression,
         &S::Value, &S::Address)
  LAYOUT(Header, &S::Identifier, &S::SourceFilename, &S::TargetTriple, &S::Layout)
  LAYOUT(Assembly, &S::Text, &S::TargetCpu, &S::TargetFeatures)
  LAYOUT(NamedMetadata, &S::Name, &S::Nodes)
  LAYOUT(RemarkData, &S::Pass, &S::Name, &S::Function, &S::File, &S::Args, &S::Line, &S::Column, &S::Kind)
  LAYOUT(TypeData, &S::Kind, &S::Packed, &S::Variadic, &S::Identified, &S::Opaque, &S::Size, &S::Name, &S::Types,
         &S::Integers)
  LAYOUT(UseOrder, &S::Used, &S::Owner, &S::Order, &S::HasConstantUsers)
  LAYOUT(Stored, &S::M, &S::Parts, &S::UseOrder)
  LAYOUT(Field, &S::Tag, &S::Text)
#undef LAYOUT
}
