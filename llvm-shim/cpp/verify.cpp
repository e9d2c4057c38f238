// LLVM's verifier, and the search for what its first complaint is about.

#include "ffi.h"
#include "precheck.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/IR/Verifier.h"

// The verifier only prints, so the culprit is the value whose text comes first in the report.
static Value *findCulprit(Module &M, StringRef Report) {
  StringMap<size_t> Lines;
  // An instruction is indented by two spaces, and may follow a type on its line.
  for (StringRef Line : split(Report, '\n'))
    if (Lines.size() < 16)
      Lines.try_emplace(Line.contains("  ") ? Line.substr(Line.find("  ")) : Line, Lines.size());
  ModuleSlotTracker Slots(&M);
  Value *Culprit = nullptr;
  size_t Best = SIZE_MAX;
  auto Consider = [&](Value &V) {
    std::string Text;
    raw_string_ostream Out(Text);
    isa<Instruction>(V) ? V.print(Out, Slots) : V.printAsOperand(Out, true, Slots);
    auto Found = Lines.find(StringRef(Text).split('\n').first);
    if (Found != Lines.end() && Found->second < Best)
      Culprit = &V, Best = Found->second;
  };
  for (Function &F : M) {
    if (F.isDeclaration() || !verifyFunction(F))
      continue;
    for (Instruction &I : instructions(F))
      Consider(I);
    return Culprit ? Culprit : &F;
  }
  for (GlobalValue &G : M.global_values())
    Consider(G);
  return Culprit;
}

enum class Verdict : uint8_t { Valid, BrokenDebugInfo, Broken };

extern "C" Verdict llbridge_verify(Module *M, const Sink *Message, Value **Culprit) {
  ChainChecker Chains;
  *Culprit = Chains.check(*M);
  if (Chains.Error)
    return (*Message)(Chains.Error), Chains.OnlyDebugInfo ? Verdict::BrokenDebugInfo : Verdict::Broken;
  std::string Report;
  raw_string_ostream Out(Report);
  bool BrokenDebugInfo = false;
  bool Broken = verifyModule(*M, &Out, &BrokenDebugInfo);
  if (!Broken && !BrokenDebugInfo)
    return Verdict::Valid;
  (*Message)(Report);
  *Culprit = findCulprit(*M, Report);
  return Broken ? Verdict::Broken : Verdict::BrokenDebugInfo;
}
