// What belongs to a module as a whole, and to its context.

#include "ffi.h"
#include "llvm/IR/DebugInfo.h"

extern "C" Scratch *llbridge_scratch_new() { return new Scratch; }
extern "C" void llbridge_scratch_reset(Scratch *S) { S->Arena.Reset(); }
extern "C" void llbridge_scratch_free(Scratch *S) { delete S; }

struct Header {
  Bytes Identifier, SourceFilename, TargetTriple, Layout;
};

extern "C" void llbridge_header(Scratch *S, Module *M, Header *H) {
  *H = {S->copy<char>(M->getModuleIdentifier()), S->copy<char>(M->getSourceFileName()),
        S->copy<char>(tripleTextOf(*M)), S->copy<char>(M->getDataLayoutStr())};
}

extern "C" bool llbridge_set_header(Module *M, const Header *H, const Sink *Message) {
  Expected<DataLayout> Layout = DataLayout::parse(H->Layout.str());
  if (!Layout)
    return (*Message)(toString(Layout.takeError())), false;
  M->setModuleIdentifier(H->Identifier.str());
  M->setSourceFileName(H->SourceFilename.str());
  setTriple(*M, H->TargetTriple.str());
  M->setDataLayout(*Layout);
  return true;
}

struct Assembly {
  Bytes Text, TargetCpu, TargetFeatures;
};

extern "C" void llbridge_assembly(Scratch *S, Module *M, Slice<Assembly> *Out) {
  if (!hasAssembly(*M))
    return;
  BEFORE_23(*Out = S->copy<Assembly>(std::array{Assembly{S->copy<char>(M->getModuleInlineAsm()), {}, {}}});)
  SINCE_23(*Out = S->map<Assembly>(M->getModuleInlineAsm(), [&](auto &Part) {
    return Assembly{S->copy<char>(Part.Asm), S->copy<char>(Part.Props.TargetCPU),
                    S->copy<char>(Part.Props.TargetFeatures)};
  });)
}

extern "C" OrError llbridge_append_assembly(Module *M, const Assembly *A) {
  BEFORE_23(REQUIRE(!A->TargetCpu.Size && !A->TargetFeatures.Size,
                    LACKS("'target_cpu' or 'target_features' on module-level assembly"));
            M->appendModuleInlineAsm(A->Text.str());)
  SINCE_23(Module::GlobalAsmFragment Part(A->Text.str());
           Part.Props.TargetCPU = A->TargetCpu.str();
           Part.Props.TargetFeatures = A->TargetFeatures.str();
           M->appendModuleInlineAsm(std::move(Part));)
  return success(nullptr);
}

extern "C" OrError llbridge_alignment(Module *M, Type *T, uint8_t Kind, uint64_t *Out) {
  REQUIRE(T->isSized(), "the type has no size");
  const DataLayout &Layout = M->getDataLayout();
  *Out = Kind == 0   ? Layout.getABITypeAlign(T).value()
         : Kind == 1 ? Layout.getPrefTypeAlign(T).value()
                     : PowerOf2Ceil(Layout.getTypeStoreSize(T).getKnownMinValue());
  return success(nullptr);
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

extern "C" OrError llbridge_sync_scope(Module *M, const char *Name, size_t Size, uint8_t *Out) {
  SmallVector<StringRef> Known;
  M->getContext().getSyncScopeNames(Known);
  REQUIRE(Known.size() < UINT8_MAX || is_contained(Known, StringRef(Name, Size)),
          "LLVM has room for 255 sync scopes");
  *Out = M->getContext().getOrInsertSyncScopeID({Name, Size});
  return success(nullptr);
}

struct NamedMetadata {
  Bytes Name;
  Slice<MDNode *> Nodes;
};

extern "C" void llbridge_named_metadata(Scratch *S, Module *M, Slice<NamedMetadata> *Out) {
  *Out = S->map<NamedMetadata>(M->named_metadata(), [&](NamedMDNode &List) {
    auto Node = [&](unsigned I) { return List.getOperand(I); };
    return NamedMetadata{S->copy<char>(List.getName()), S->map<MDNode *>(seq(List.getNumOperands()), Node)};
  });
}

extern "C" void llbridge_add_named_metadata(Module *M, const NamedMetadata *D) {
  NamedMDNode *List = M->getOrInsertNamedMetadata(D->Name.str());
  for (MDNode *Node : *D->Nodes)
    List->addOperand(Node);
}

extern "C" bool llbridge_strip_debug_info(Module *M) { return StripDebugInfo(*M); }

// Rust's enums have these numbers. An LLVM with others, or with more, must not build.
static_assert(Value::ConstantLastVal == 21 SINCE_23(+1), "ConstantKind");
static_assert(Value::InstructionVal == Value::ConstantLastVal + 8, "ValueKind");
static_assert(GlobalValue::LinkOnceAnyLinkage == 2 && GlobalValue::WeakAnyLinkage == 4 &&
              GlobalValue::InternalLinkage == 7 && GlobalValue::CommonLinkage == 10, "Linkage");
static_assert(GlobalValue::HiddenVisibility == 1 && GlobalValue::ProtectedVisibility == 2, "Visibility");
static_assert(GlobalValue::DLLImportStorageClass == 1 && GlobalValue::DLLExportStorageClass == 2, "DllStorage");
static_assert(GlobalValue::GeneralDynamicTLSModel == 1 && GlobalValue::LocalExecTLSModel == 4, "ThreadLocalMode");
static_assert(int(GlobalValue::UnnamedAddr::Local) == 1 && int(GlobalValue::UnnamedAddr::Global) == 2, "UnnamedAddr");
static_assert(CodeModel::Tiny == 0 && CodeModel::Large == 4, "CodeModel");
static_assert(Comdat::ExactMatch == 1 && Comdat::SameSize == 4, "ComdatSelection");
static_assert(int(AtomicOrdering::Acquire) == 4 && int(AtomicOrdering::LAST) == 7, "Ordering");
static_assert(int(DbgVariableRecord::LocationType::Assign) == 2 &&
              int(DbgVariableRecord::LocationType::End) == 3 SINCE_22(+1), "RecordKind");
