// LLVM's linker. The C API makes a new one for each module, which reads all that is linked so far.

#include "ffi.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/Linker/Linker.h"

extern "C" Linker *llbridge_linker_new(Module *Destination) { return new Linker(*Destination); }

extern "C" void llbridge_linker_free(Linker *L) { delete L; }

extern "C" void llbridge_share_debug_types(LLVMContext *C) { C->enableDebugTypeODRUniquing(); }

namespace {

// Passes on each message with a NUL after it.
struct LinkMessages : DiagnosticHandler {
  const Sink &Errors, &Warnings;

  LinkMessages(const Sink &Errors, const Sink &Warnings) : Errors(Errors), Warnings(Warnings) {}

  bool handleDiagnostics(const DiagnosticInfo &Diagnostic) override {
    std::string Text;
    raw_string_ostream Stream(Text);
    DiagnosticPrinterRawOStream Printer(Stream);
    Diagnostic.print(Printer);
    (Diagnostic.getSeverity() == DS_Error ? Errors : Warnings)(Text + '\0');
    return true;
  }
};

} // namespace

extern "C" bool llbridge_linker_add(Linker *L, Module *Source, const Sink *Errors, const Sink *Warnings) {
  LLVMContext &Context = Source->getContext();
  std::unique_ptr<DiagnosticHandler> Previous = Context.getDiagnosticHandler();
  Context.setDiagnosticHandler(std::make_unique<LinkMessages>(*Errors, *Warnings));
  bool Failed = L->linkInModule(std::unique_ptr<Module>(Source));
  Context.setDiagnosticHandler(std::move(Previous));
  return !Failed;
}

enum class LinkRole : uint8_t { Declared, LinkOnce, Replaceable, Strong, Flag };

static LinkRole linkRoleOf(const GlobalValue &Global) {
  if (Global.isDeclarationForLinker())
    return LinkRole::Declared;
  if (Global.hasLinkOnceLinkage())
    return LinkRole::LinkOnce;
  return Global.hasExternalLinkage() ? LinkRole::Strong : LinkRole::Replaceable;
}

// Writes each name with a NUL after it.
extern "C" void llbridge_link_names(Module *M, LinkRole Role, const Sink *Out) {
  SinkStream Stream(*Out);
  for (GlobalValue &Global : M->global_values())
    if (!Global.hasLocalLinkage() && linkRoleOf(Global) == Role)
      Stream << Global.getName() << '\0';
  SmallVector<Module::ModuleFlagEntry> Flags;
  if (Role == LinkRole::Flag)
    M->getModuleFlagsMetadata(Flags);
  for (Module::ModuleFlagEntry &Flag : Flags)
    Stream << Flag.Key->getString() << '\0';
}

extern "C" void llbridge_keep_when_linked(Module *M, const Bytes *Name) {
  GlobalValue *Global = M->getNamedValue(Name->str());
  if (Global && Global->hasLinkOnceLinkage())
    Global->setLinkage(GlobalValue::getWeakLinkage(Global->hasLinkOnceODRLinkage()));
}

extern "C" void llbridge_remove_module_flag(Module *M, const Bytes *Key) {
  NamedMDNode *Flags = M->getModuleFlagsMetadata();
  if (!Flags)
    return;
  SmallVector<MDNode *> All(Flags->operands());
  Flags->clearOperands();
  for (MDNode *Flag : All) {
    auto *Name = Flag->getNumOperands() == 3 ? dyn_cast_or_null<MDString>(Flag->getOperand(1)) : nullptr;
    if (!Name || Name->getString() != Key->str())
      Flags->addOperand(Flag);
  }
  if (!Flags->getNumOperands())
    M->eraseNamedMetadata(Flags);
}
