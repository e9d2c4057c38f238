// A plug-in's side of its host's pass manager and diagnostics. Only a plug-in's build compiles this.

#include "ffi.h"
#include "llvm/Analysis/GlobalsModRef.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/Passes/PassBuilder.h"
#include BEFORE_22("llvm/Passes/PassPlugin.h") SINCE_22("llvm/Plugins/PassPlugin.h")

namespace {

enum class Occasion : uint8_t { Start, Last, Lto, Named };

// Each host thread has its own pass builder, and so its own one of these.
struct Pipeline {
  bool Has[3] = {};
  // A pipeline that names a pass of the plug-in gets no others unasked.
  bool NamesPass = false;
  StringRef PreviousPass;
};

using Knows = bool (*)(const Bytes *Name);
using Run = bool (*)(Module *, Occasion, const Bytes *Name);

struct GuestPass : PassInfoMixin<GuestPass> {
  Run Work;
  Occasion When;
  std::shared_ptr<Pipeline> Owner;
  std::string Name;

  static StringRef name() { return "llbridge"; }
  static bool isRequired() { return true; }

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &) {
    Bytes Text = StringRef(Name);
    bool HasFailed = M.getContext().getDiagHandlerPtr()->HasErrors;
    if (HasFailed || (Owner->NamesPass && When != Occasion::Named) || !Work(&M, When, &Text))
      return PreservedAnalyses::all();
    PreservedAnalyses Preserved = PreservedAnalyses::none();
    // This one outlives `none`.
    Preserved.abandon<GlobalsAA>();
    return Preserved;
  }
};

// Of the kinds of error that have a source line, this is the one that every host reports.
struct GuestError : DiagnosticInfoUnsupported {
  using DiagnosticInfoUnsupported::DiagnosticInfoUnsupported;

  void print(DiagnosticPrinter &Out) const override {
    if (isLocationAvailable())
      Out << getLocationStr() << ": ";
    Out << getMessage();
  }
};

} // namespace

// A thin link at -O0 has no place for a plug-in's passes, so this runs them once the link's own are done.
// LLVM 19 does not export what tells the module among the things that passes run on.
[[maybe_unused]] static void followUnoptimisedThinLink(PassBuilder &Builder, Run Work,
                                                       std::shared_ptr<Pipeline> State) {
  PassInstrumentationCallbacks *Callbacks = Builder.getPassInstrumentationCallbacks();
  if (!Callbacks)
    return;
  Callbacks->registerAfterPassCallback([=](StringRef Pass, Any Unit, const PreservedAnalyses &) {
    bool IsEnd = State->PreviousPass == "EliminateAvailableExternallyPass" && Pass == "GlobalDCEPass";
    State->PreviousPass = Pass;
    const Module **M = IsEnd ? any_cast<const Module *>(&Unit) : nullptr;
    Bytes NoName;
    if (M && !State->NamesPass && !is_contained(State->Has, true))
      Work(const_cast<Module *>(*M), Occasion::Lto, &NoName);
  });
}

extern "C" uint32_t llbridge_plugin_api_version() { return LLVM_PLUGIN_API_VERSION; }

extern "C" void llbridge_plugin_register(PassBuilder *Builder, Knows IsKnown, Run Work) {
  auto State = std::make_shared<Pipeline>();
  // A pipeline that also embeds bitcode, as rustc's do, has the end of the optimiser twice.
  auto AddOnce = [=](ModulePassManager &Passes, Occasion When) {
    if (!std::exchange(State->Has[int(When)], true))
      Passes.addPass(GuestPass{{}, Work, When, State, ""});
  };
  Builder->registerPipelineStartEPCallback(
      [=](ModulePassManager &Passes, auto...) { AddOnce(Passes, Occasion::Start); });
  // Only the pipelines of links have no start.
  Builder->registerOptimizerLastEPCallback([=](ModulePassManager &Passes, auto...) {
    AddOnce(Passes, State->Has[int(Occasion::Start)] ? Occasion::Last : Occasion::Lto);
  });
  Builder->registerFullLinkTimeOptimizationLastEPCallback(
      [=](ModulePassManager &Passes, auto...) { AddOnce(Passes, Occasion::Lto); });
  SINCE_20(followUnoptimisedThinLink(*Builder, Work, State);)
  Builder->registerPipelineParsingCallback(
      [=](StringRef Name, ModulePassManager &Passes, ArrayRef<PassBuilder::PipelineElement> Inner) {
        Bytes Text = Name;
        if (!Inner.empty() || !IsKnown(&Text))
          return false;
        State->NamesPass = true;
        Passes.addPass(GuestPass{{}, Work, Occasion::Named, State, Name.str()});
        return true;
      });
}

// A location for a diagnostic. Its nodes are in the context, and nothing in the module leads to them.
static DiagnosticLocation locationAt(Module &M, StringRef File, unsigned Line, unsigned Column) {
  if (!Line)
    return {};
  DIBuilder Builder(M);
  DIFile *Source = Builder.createFile(File, "");
  DISubprogram *Scope = Builder.createFunction(Source, "", "", Source, Line, nullptr, Line);
  return DebugLoc(DILocation::get(M.getContext(), Line, Column, Scope));
}

// LLVM's diagnostics are about a function that has a body. This gives one outside the module.
static std::unique_ptr<Function> standIn(Module &M, StringRef Name) {
  auto *Signature = FunctionType::get(Type::getVoidTy(M.getContext()), false);
  std::unique_ptr<Function> F(Function::Create(Signature, GlobalValue::ExternalLinkage, 0, Name));
  BasicBlock::Create(M.getContext(), "", F.get());
  return F;
}

extern "C" void llbridge_plugin_error(Module *M, const Bytes *Message, const Bytes *File, unsigned Line,
                                      unsigned Column) {
  std::string Text = Line ? Message->str().str() : (M->getSourceFileName() + ": " + Message->str()).str();
  M->getContext().diagnose(GuestError(*standIn(*M, ""), Text, locationAt(*M, File->str(), Line, Column)));
}

extern "C" void llbridge_plugin_warning(Module *M, const Bytes *Message, const Bytes *Place) {
  std::string Where = Place->Size ? Place->str().str() : M->getSourceFileName();
  // rustc drops a plug-in's own kinds of diagnostic, and takes any that is "unsupported" for an error.
  M->getContext().diagnose(DiagnosticInfoPGOProfile(Where.c_str(), Message->str(), DS_Warning));
}

extern "C" bool llbridge_plugin_wants_remarks(Module *M) {
  LLVMContext &C = M->getContext();
  return C.getLLVMRemarkStreamer() || C.getDiagHandlerPtr()->isAnyRemarkEnabled();
}

template <typename Kind>
static void emitRemark(Module &M, const char *Pass, StringRef Name, StringRef Owner, DiagnosticLocation Location,
                       ArrayRef<Bytes> Arguments) {
  std::unique_ptr<Function> F = standIn(M, Owner);
  Kind Remark(Pass, Name, Location, &F->front());
  Remark << Name;
  for (size_t I = 0; I + 1 < Arguments.size(); I += 2) {
    StringRef Key = Arguments[I].str();
    Remark << ((I ? ", " : ": ") + Key + "=").str() << typename Kind::Argument(Key, Arguments[I + 1].str());
  }
  M.getContext().diagnose(Remark);
}

extern "C" void llbridge_plugin_remark(Module *M, uint8_t Kind, const Bytes *Pass, const Bytes *Name,
                                       const Bytes *Owner, const Bytes *File, unsigned Line, unsigned Column,
                                       const Slice<Bytes> *Arguments) {
  // LLVM's own failures are warnings that nobody asked for, so ours count as missed.
  auto Emit = Kind == 1   ? emitRemark<OptimizationRemark>
              : Kind == 3 ? emitRemark<OptimizationRemarkAnalysis>
                          : emitRemark<OptimizationRemarkMissed>;
  Emit(*M, Pass->str().str().c_str(), Name->str(), Owner->str(), locationAt(*M, File->str(), Line, Column),
       **Arguments);
}
