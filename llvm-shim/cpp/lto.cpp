// What a linker reads beside a module: its summary and its hash. LLVM derives both.

#include "ffi.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ModuleSummaryAnalysis.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/StackSafetyAnalysis.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/Bitstream/BitstreamReader.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/ModuleSummaryIndex.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Transforms/Utils/NameAnonGlobals.h"

struct Lto {
  bool Summary, Hash;
};

struct BitcodeEntry {
  Lto Parts;
  bool IsThin, IsSplit;
};

// LLVM tells of a hash only together with a whole summary, so this steps over the module's records.
static Expected<bool> hasHash(const BitcodeModule &Module) {
  BitstreamCursor Cursor(Module.getBuffer());
  BitstreamEntry Entry = {};
  for (bool Inside = false;;) {
    if (Error Failure = Cursor.advance().moveInto(Entry))
      return Failure;
    if (Entry.Kind == BitstreamEntry::SubBlock) {
      bool Enters = !Inside && Entry.ID == bitc::MODULE_BLOCK_ID;
      if (Error Failure = Enters ? Cursor.EnterSubBlock(Entry.ID) : Cursor.SkipBlock())
        return Failure;
      Inside |= Enters;
    } else if (Entry.Kind == BitstreamEntry::Record) {
      Expected<unsigned> Code = Cursor.skipRecord(Entry.ID);
      if (!Code)
        return Code.takeError();
      if (*Code == bitc::MODULE_CODE_HASH)
        return true;
    } else {
      return false;
    }
  }
}

static Error listModules(StringRef Data, SmallVectorImpl<BitcodeEntry> &Entries) {
  std::vector<BitcodeModule> Modules;
  if (Error Failure = getBitcodeModuleList({Data, ""}).moveInto(Modules))
    return Failure;
  for (BitcodeModule &Module : Modules) {
    BitcodeLTOInfo Info = {};
    bool Hash = false;
    if (Error Failure = Module.getLTOInfo().moveInto(Info))
      return Failure;
    if (Error Failure = hasHash(Module).moveInto(Hash))
      return Failure;
    Entries.push_back({{Info.HasSummary, Hash}, Info.IsThinLTO, Info.EnableSplitLTOUnit});
  }
  return Error::success();
}

extern "C" bool llbridge_bitcode_entries(Scratch *S, const Bytes *Data, Slice<BitcodeEntry> *Out,
                                         const Sink *Message) {
  SmallVector<BitcodeEntry> Entries;
  if (Error Failure = listModules(Data->str(), Entries))
    return (*Message)(toString(std::move(Failure))), false;
  *Out = S->copy<BitcodeEntry>(Entries);
  return true;
}

// Registers each target's tables and assembler. Its code generator stays out, and so is not linked.
extern "C" void llbridge_register_assemblers() {
  static std::once_flag Once;
  std::call_once(Once, [] {
    InitializeAllTargetInfos();
    InitializeAllTargetMCs();
    InitializeAllAsmParsers();
  });
}

// A summary lists the symbols that module-level assembly defines, and LLVM crashes without a parser for it.
static Error requireAssemblyParser(const Module &M) {
  llbridge_register_assemblers();
  Triple Wanted = tripleOf(M);
  std::string Ignored;
  const Target *Found = TargetRegistry::lookupTarget("", Wanted, Ignored);
  if (Found && Found->hasMCAsmParser())
    return Error::success();
  return createStringError("it has module-level assembly, and this build has no assembler for the target '" +
                           Wanted.str() + "'");
}

namespace {

// While this lives, it takes the errors of a context, whose own handler would end the process.
class ErrorCatcher {
  struct Handler : DiagnosticHandler {
    std::string FirstError;

    bool handleDiagnostics(const DiagnosticInfo &Diagnostic) override {
      if (Diagnostic.getSeverity() == DS_Error && FirstError.empty()) {
        raw_string_ostream Stream(FirstError);
        DiagnosticPrinterRawOStream Printer(Stream);
        Diagnostic.print(Printer);
      }
      return true;
    }
  };

  LLVMContext &Context;
  std::unique_ptr<DiagnosticHandler> Previous;

public:
  ErrorCatcher(LLVMContext &Context) : Context(Context), Previous(Context.getDiagnosticHandler()) {
    Context.setDiagnosticHandler(std::make_unique<Handler>());
  }
  ~ErrorCatcher() { Context.setDiagnosticHandler(std::move(Previous)); }

  Error takeError() const {
    StringRef Text = static_cast<const Handler *>(Context.getDiagHandlerPtr())->FirstError;
    return Text.empty() ? Error::success() : createStringError(Text.trim());
  }
};

// Which stack slots a function's callees can reach. Only modules with memory tagging ask.
struct StackSafety {
  TargetLibraryInfoImpl Library;
  TargetLibraryInfo LibraryView;
  AssumptionCache Assumptions;
  DominatorTree Dominators;
  LoopInfo Loops;
  ScalarEvolution Evolution;
  StackSafetyInfo Info;

  StackSafety(Function &F)
      : Library(tripleOf(*F.getParent())), LibraryView(Library, &F), Assumptions(F),
        Dominators(F), Loops(Dominators), Evolution(F, LibraryView, Assumptions, Dominators, Loops),
        Info(&F, [this]() -> ScalarEvolution & { return Evolution; }) {}
};

} // namespace

// Derives a summary as clang does. That names any unnamed globals, as a summary goes by names.
static Expected<std::unique_ptr<ModuleSummaryIndex>> summarize(Module &M) {
  if (M.getSourceFileName().empty())
    return createStringError("it has no source file name, which linkers tell local symbols apart by");
  for (GlobalAlias &Alias : M.aliases())
    if (!Alias.getAliaseeObject())
      return createStringError("the alias '@" + Alias.getName() + "' stands for no single global");
  if (hasAssembly(M))
    if (Error Failure = requireAssemblyParser(M))
      return Failure;
  ModuleAnalysisManager NoAnalyses;
  NameAnonGlobalPass().run(M, NoAnalyses);
  assignGuids(M);

  ErrorCatcher Errors(M.getContext());
  ProfileSummaryInfo Profile(M);
  std::optional<StackSafety> Safety;
  bool NeedsSafety = needsParamAccessSummary(M);
  auto SafetyOf = [&](const Function &F) -> const StackSafetyInfo * {
    return NeedsSafety ? &Safety.emplace(const_cast<Function &>(F)).Info : nullptr;
  };
  auto Index = std::make_unique<ModuleSummaryIndex>(buildModuleSummaryIndex(M, nullptr, &Profile, SafetyOf));
  if (Error Failure = Errors.takeError())
    return Failure;
  return Index;
}
