// LLVM's upgrades of what an older version made, and what its targets know.

#include "ffi.h"
#include "llvm/IR/AutoUpgrade.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"

// Whether `Text` starts like the part of an intrinsic's name that stands for a type.
static bool startsWithMangledType(StringRef Text) {
  for (StringRef Word : {"s_", "sl_", "f_", "ppcf128", "x86", "isVoid", "Metadata", // and target types:
                         "taarch64", "tamdgcn", "tdx", "triscv", "tspirv"})
    if (Text.starts_with(Word))
      return true;
  StringRef Letters = Text.take_while(isAlpha);
  return is_contained<ArrayRef<StringRef>>({"i", "b", "f", "bf", "p", "a", "v", "nxv"}, Letters) &&
         Text.size() > Letters.size() && isDigit(Text[Letters.size()]);
}

static bool hasIntrinsicSignature(Function &F) {
  SmallVector<Type *> Overloads;
  return F.getIntrinsicID() && matchIntrinsic(F.getIntrinsicID(), F.getFunctionType(), Overloads);
}

// LLVM finds an overloaded intrinsic by the start of a name, so it would take a newer `llvm.x.y.i32` for its
// own `llvm.x.i32` where the signatures agree.
static bool isMistakenForAnother(Function &F) {
  if (!hasIntrinsicSignature(F))
    return false;
  StringRef Rest = F.getName().drop_front(Intrinsic::getBaseName(F.getIntrinsicID()).size());
  return Rest.consume_front(".") && !startsWithMangledType(Rest);
}

static bool isOnlyCalled(Function &F) {
  return all_of(F.uses(), [&](Use &U) {
    auto *Call = dyn_cast<CallBase>(U.getUser());
    return Call && Call->isCallee(&U) && Call->getFunctionType() == F.getFunctionType();
  });
}

static bool isNamedAsIntrinsic(Function &F) { return F.isDeclaration() && F.getName().starts_with("llvm."); }

// Writes a line for each function that is then used and named as an intrinsic, but is not one of this LLVM's.
extern "C" void llbridge_upgrade_intrinsics(Module *M, const Sink *Unknown) {
  for (Function &F : make_early_inc_range(*M))
    if (isNamedAsIntrinsic(F) && isOnlyCalled(F) && !isMistakenForAnother(F))
      UpgradeCallsToIntrinsic(&F);
  for (Function &F : *M)
    if (isNamedAsIntrinsic(F) && !F.use_empty() && (!hasIntrinsicSignature(F) || isMistakenForAnother(F)))
      (*Unknown)((F.getName() + "\n").str());
}

extern "C" void llbridge_upgrade_module(Module *M) {
  LLVMContext &C = M->getContext();
  for (Function &F : *M) {
    AttrBuilder Own(C, F.getAttributes().getFnAttrs());
    UpgradeAttributes(Own);
    F.setAttributes(F.getAttributes().removeFnAttributes(C).addFnAttributes(C, Own));
    UpgradeFunctionAttributes(F);
  }
  UpgradeModuleFlags(*M);
  SINCE_21(UpgradeNVVMAnnotations(*M);)
  SINCE_22(copyModuleAttrToFunctions(*M);)
  SINCE_23(UpgradeCFIFunctionsMetadata(*M);)
}

extern "C" void llbridge_upgrade_layout(const Bytes *Layout, const Bytes *TripleText, const Sink *Out) {
  (*Out)(UpgradeDataLayoutString(Layout->str(), TripleText->str()));
}

// Writes a line for each processor, an empty line, and a line for each feature.
extern "C" bool llbridge_target_names(const Bytes *TripleText, const Sink *Text) {
  Triple Parsed(TripleText->str());
  std::string Error;
  const Target *Found = TargetRegistry::lookupTarget(Parsed BEFORE_21(.str()), Error);
  if (!Found)
    return false;
  std::unique_ptr<MCSubtargetInfo> Info(Found->createMCSubtargetInfo(Parsed BEFORE_22(.str()), "", ""));
  if (!Info)
    return false;
  SinkStream Out(*Text);
  for (auto &Processor : Info->getAllProcessorDescriptions())
    Out << Processor.BEFORE_23(Key) SINCE_23(key()) << '\n';
  for (auto &Feature : Info->getAllProcessorFeatures())
    Out << '\n' << Feature.BEFORE_23(Key) SINCE_23(key());
  return true;
}
