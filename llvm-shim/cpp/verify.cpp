// LLVM's verifier, what must be checked before it, and the search for what its first complaint is about.

#include "ffi.h"
#include "llvm/IR/DebugInfoMetadata.h"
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

// The verifier asks what the operands of these attachments are without asking whether they are null.
static bool isReadBlindly(unsigned Kind) {
  using C = LLVMContext;
  return is_contained<unsigned>({C::MD_tbaa, C::MD_fpmath, C::MD_range, C::MD_alias_scope, C::MD_noalias,
                       C::MD_dereferenceable, C::MD_dereferenceable_or_null, C::MD_align,
                       C::MD_absolute_symbol, C::MD_access_group, C::MD_annotation, C::MD_memprof,
                       C::MD_callsite, C::MD_mmra, C::MD_noalias_addrspace, C::MD_callee_type,
                       C::MD_captures, C::MD_alloc_token, C::MD_implicit_ref},
                      Kind);
}

// Finds the attachments of those kinds that the verifier would crash on.
class AttachmentChecker {
  SmallPtrSet<MDNode *, 32> Seen;
  SmallVector<MDNode *> Pending;

public:
  bool isHollow(unsigned Kind, MDNode *Root) {
    auto IsNode = [](Metadata *Operand) { return isa_and_nonnull<MDNode>(Operand); };
    if (Kind == LLVMContext::MD_memprof && !all_of(Root->operands(), IsNode))
      return true;
    if (isReadBlindly(Kind) && Seen.insert(Root).second)
      Pending.push_back(Root);
    while (!Pending.empty()) {
      MDNode *Node = Pending.pop_back_val();
      if (Kind == LLVMContext::MD_tbaa && Node->getNumOperands() < 2) // A root is not looked into.
        continue;
      for (Metadata *Operand : Node->operands()) {
        if (!Operand)
          return true;
        if (auto *Tuple = dyn_cast<MDTuple>(Operand); Tuple && Seen.insert(Tuple).second)
          Pending.push_back(Tuple);
      }
    }
    return false;
  }
};

// The verifier follows some chains of debug info before it has checked their links, and so crashes
// on a wrong link and hangs on a cycle. This goes along the same chains first, and has the
// attachments checked on the way.
class ChainChecker {
  DenseMap<Metadata *, unsigned> Seen;
  unsigned Walk = 0;
  Metadata *LastScope = nullptr;
  SmallVector<Metadata *> Pending, Unsearched;
  DenseSet<MDNode *> Searched;
  AttachmentChecker Attachments;
  SmallVector<std::pair<unsigned, MDNode *>> Attached;

  // Whether this walk should go on to `Link`, which it need not if an earlier one has.
  bool isNew(Metadata *Link, unsigned ThisWalk) {
    auto [Entry, New] = Seen.try_emplace(Link, ThisWalk);
    require(New || Entry->second != ThisWalk, "a scope, location or type is inside itself");
    return New;
  }
  bool require(bool Condition, const char *Message) {
    if (!Condition && !Error)
      Error = Message;
    return Condition;
  }

  void scope(Metadata *Scope) {
    if (Scope && std::exchange(LastScope, Scope) == Scope)
      return;
    unsigned ThisWalk = ++Walk;
    while (require(isa_and_nonnull<DILocalScope>(Scope), "expected a subprogram or block as scope") &&
           isNew(Scope, ThisWalk)) {
      Unsearched.push_back(Scope);
      if (auto *Block = dyn_cast<DILexicalBlockBase>(Scope)) {
        Scope = Block->getRawScope();
        continue;
      }
      if (auto *Retained = dyn_cast_or_null<MDTuple>(cast<DISubprogram>(Scope)->getRawRetainedNodes()))
        Pending.append(Retained->op_begin(), Retained->op_end());
      return;
    }
  }

  void location(DILocation *Location) {
    for (unsigned ThisWalk = ++Walk;;) {
      scope(Location->getRawScope());
      Metadata *Call = Location->getRawInlinedAt();
      if (!Call || !require(isa<DILocation>(Call), "inlined-at should be a location") ||
          !isNew(Call, ThisWalk))
        return;
      Location = cast<DILocation>(Call);
    }
  }

  // A fragment is held against the size of its variable, which is the first that its types give.
  void fragment(Metadata *Variable, Metadata *Expression) {
    auto *V = dyn_cast_or_null<DIVariable>(Variable);
    auto *E = dyn_cast_or_null<DIExpression>(Expression);
    if (!V || !E || !E->getNumElements() || !E->isValid() || !E->isFragment())
      return;
    auto *T = dyn_cast_or_null<DIDerivedType>(V->getRawType());
    for (unsigned ThisWalk = ++Walk; T && !T->getSizeInBits() && isNew(T, ThisWalk);)
      T = dyn_cast_or_null<DIDerivedType>(T->getRawBaseType());
  }

  void node(Metadata *MD) {
    if (!MD)
      return;
    if (auto *Location = dyn_cast<DILocation>(MD)) {
      location(Location);
    } else if (auto *Variable = dyn_cast<DILocalVariable>(MD)) {
      scope(Variable->getRawScope());
    } else if (auto *Label = dyn_cast<DILabel>(MD)) {
      scope(Label->getRawScope());
    } else if (auto *Entity = dyn_cast<DIImportedEntity>(MD)) {
      if (isa_and_nonnull<DILocalScope>(Entity->getRawScope()))
        scope(Entity->getRawScope());
    } else if (isa<DISubprogram>(MD)) {
      scope(MD);
    } else if (auto *Global = dyn_cast<DIGlobalVariableExpression>(MD)) {
      require(isa_and_nonnull<DIGlobalVariable>(Global->getRawVariable()) &&
                  (!Global->getRawExpression() || isa<DIExpression>(Global->getRawExpression())),
              "expected a global variable and an expression");
      fragment(Global->getRawVariable(), Global->getRawExpression());
    }
  }

  void operands(Metadata *List) {
    if (auto *Tuple = dyn_cast_or_null<MDTuple>(List))
      for (Metadata *Operand : Tuple->operands())
        node(Operand);
  }

  // The verifier checks a subprogram or a global variable whatever it is that leads there.
  void search() {
    while (!Error && !(Pending.empty() && Unsearched.empty())) {
      if (!Pending.empty()) {
        node(Pending.pop_back_val());
        continue;
      }
      auto *Node = dyn_cast_or_null<MDNode>(Unsearched.pop_back_val());
      if (!Node || !Searched.insert(Node).second)
        continue;
      if (isa<DISubprogram, DIGlobalVariableExpression>(Node))
        node(Node);
      Unsearched.append(Node->op_begin(), Node->op_end());
    }
  }

  // Takes what has been put in `Attached`.
  void attachments() {
    for (auto [Kind, Node] : Attached) {
      if (!Error && Attachments.isHollow(Kind, Node))
        Error = "an attachment has an operand that is null or of the wrong kind", OnlyDebugInfo = false;
      Unsearched.push_back(Node);
    }
    Attached.clear();
  }

  void instruction(Instruction &I) {
    I.getAllMetadataOtherThanDebugLoc(Attached);
    attachments();
    if (auto *Call = dyn_cast<CallBase>(&I))
      for (Value *Argument : Call->args())
        if (auto *Wrapped = dyn_cast<MetadataAsValue>(Argument))
          Unsearched.push_back(Wrapped->getMetadata());
    node(I.getDebugLoc().getAsMDNode());
    if (I.isTerminator())
      operands(I.getMetadata(LLVMContext::MD_loop));
    for (DbgRecord &Record : I.getDbgRecordRange()) {
      node(Record.getDebugLoc().getAsMDNode());
      auto *Variable = dyn_cast<DbgVariableRecord>(&Record);
      Unsearched.push_back(Variable ? Variable->getRawVariable() : cast<DbgLabelRecord>(Record).getRawLabel());
      node(Unsearched.back());
      if (Variable)
        fragment(Variable->getRawVariable(), Variable->getRawExpression());
    }
  }

public:
  const char *Error = nullptr;
  bool OnlyDebugInfo = true;

  // Returns the instruction or global that leads to the fault, if there is one.
  Value *check(Module &M) {
    for (GlobalObject &G : M.global_objects()) {
      G.getAllMetadata(Attached);
      if (attachments(), Error)
        return &G;
      if (auto *F = dyn_cast<Function>(&G))
        for (Instruction &I : instructions(*F))
          if (instruction(I), Error)
            return &I;
      if (search(), Error)
        return &G;
    }
    for (NamedMDNode &Named : M.named_metadata())
      append_range(Unsearched, Named.operands());
    search();
    return nullptr;
  }
};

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
