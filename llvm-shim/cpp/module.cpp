// What belongs to a module as a whole, and to its context.

#include "ffi.h"
#include "llvm/IR/DebugInfo.h"

extern "C" Scratch *llbridge_scratch_new() { return new Scratch; }
extern "C" void llbridge_scratch_reset(Scratch *S) { S->Arena.Reset(); }
extern "C" void llbridge_scratch_free(Scratch *S) { delete S; }

struct Header {
  Bytes Identifier, SourceFilename, TargetTriple, Layout, Assembly;
};

extern "C" void llbridge_header(Scratch *S, Module *M, Header *H) {
  *H = {S->copy<char>(M->getModuleIdentifier()), S->copy<char>(M->getSourceFileName()),
        S->copy<char>(M->getTargetTriple().str()), S->copy<char>(M->getDataLayoutStr()),
        S->copy<char>(M->getModuleInlineAsm())};
}

extern "C" bool llbridge_set_header(Module *M, const Header *H, const Sink *Message) {
  Expected<DataLayout> Layout = DataLayout::parse(H->Layout.str());
  if (!Layout)
    return (*Message)(toString(Layout.takeError())), false;
  M->setModuleIdentifier(H->Identifier.str());
  M->setSourceFileName(H->SourceFilename.str());
  M->setTargetTriple(Triple(H->TargetTriple.str()));
  M->setDataLayout(*Layout);
  M->setModuleInlineAsm(H->Assembly.str());
  return true;
}

extern "C" Made llbridge_alignment(Module *M, Type *T, uint8_t Kind, uint64_t *Out) {
  REQUIRE(T->isSized(), "the type has no size");
  const DataLayout &Layout = M->getDataLayout();
  *Out = Kind == 0   ? Layout.getABITypeAlign(T).value()
         : Kind == 1 ? Layout.getPrefTypeAlign(T).value()
                     : PowerOf2Ceil(Layout.getTypeStoreSize(T).getKnownMinValue());
  return made(nullptr);
}

extern "C" unsigned llbridge_program_address_space(Module *M) {
  return M->getDataLayout().getProgramAddressSpace();
}

extern "C" void llbridge_registered_names(Scratch *S, Module *M, bool SyncScopes, Slice<Bytes> *Out) {
  SmallVector<StringRef, 64> Names;
  SyncScopes ? M->getContext().getSyncScopeNames(Names) : M->getMDKindNames(Names);
  *Out = S->copy<Bytes>(Names);
}

extern "C" unsigned llbridge_fixed_attachment_kinds() {
#define LLVM_FIXED_MD_KIND(ID, NAME, NUMBER) +1
  return 0
#include "llvm/IR/FixedMetadataKinds.def"
      ;
#undef LLVM_FIXED_MD_KIND
}

extern "C" unsigned llbridge_attachment_kind(Module *M, const char *Name, size_t Size) {
  return M->getMDKindID({Name, Size});
}

extern "C" Made llbridge_sync_scope(Module *M, const char *Name, size_t Size, uint8_t *Out) {
  SmallVector<StringRef> Known;
  M->getContext().getSyncScopeNames(Known);
  REQUIRE(Known.size() < UINT8_MAX || is_contained(Known, StringRef(Name, Size)),
          "LLVM has room for 255 sync scopes");
  *Out = M->getContext().getOrInsertSyncScopeID({Name, Size});
  return made(nullptr);
}

struct NamedMetadata {
  Bytes Name;
  Slice<MDNode *> Nodes;
};

extern "C" void llbridge_named_metadata(Scratch *S, Module *M, Slice<NamedMetadata> *Out) {
  *Out = S->map<NamedMetadata>(M->named_metadata(), [&](NamedMDNode &List) {
    auto Node = [&](unsigned I) { return List.getOperand(I); };
    return NamedMetadata{List.getName(), S->map<MDNode *>(seq(List.getNumOperands()), Node)};
  });
}

extern "C" void llbridge_add_named_metadata(Module *M, const NamedMetadata *D) {
  NamedMDNode *List = M->getOrInsertNamedMetadata(D->Name.str());
  for (MDNode *Node : *D->Nodes)
    List->addOperand(Node);
}

extern "C" bool llbridge_strip_debug_info(Module *M) { return StripDebugInfo(*M); }

// The lists that LLVM keeps in headers, a name per line, for checking ours against.
extern "C" const char *llbridge_opcodes() {
#define HANDLE_INST(NUMBER, OPCODE, CLASS) #NUMBER " " #OPCODE "\n"
#define HANDLE_USER_INST(NUMBER, OPCODE, CLASS)
  return
#include "llvm/IR/Instruction.def"
      ;
}

// A newer LLVM with more of these must not build until the Rust enums have them too.
static_assert(Value::ConstantLastVal == 21 && Value::InstructionVal == 29, "ConstantKind, ValueKind");
static_assert(Type::TargetExtTyID == 20, "TypeKind");
static_assert(Instruction::OtherOpsEnd == 69, "Opcode");
static_assert(GlobalValue::CommonLinkage == 10, "Linkage");
static_assert(int(AtomicOrdering::LAST) == 7, "Ordering");
static_assert(int(DbgVariableRecord::LocationType::End) == 4, "RecordKind");
