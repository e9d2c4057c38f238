// The faults that LLVM's verifier would crash or hang on, which are looked for before it runs. Nothing
// that LLVM can work with is refused here.
#pragma once

#include "ffi.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"

static bool hasNull(ArrayRef<MDOperand> Operands) { return is_contained(Operands, nullptr); }

// Finds the attachments that the verifier would crash on: it asks what their operands are without asking whether
// they are null. A null where it does not look is valid.
class AttachmentChecker {
  DenseSet<std::pair<unsigned, MDNode *>> Checked;

  // Whether there is a null in `Node`, or in the tuples up to `Depth` levels below it.
  bool hasNullWithin(MDNode *Node, unsigned Depth) {
    return any_of(Node->operands(), [&](Metadata *Operand) {
      auto *Tuple = dyn_cast_or_null<MDTuple>(Operand);
      return !Operand || (Tuple && Depth && hasNullWithin(Tuple, Depth - 1));
    });
  }

  // The member of a TBAA type that `Offset` is in, which is then made relative to that member.
  static MDNode *memberAt(MDNode *Type, uint64_t &Offset, bool IsNewFormat) {
    unsigned Count = Type->getNumOperands(), Member = IsNewFormat && Count > 2 ? 0 : 1;
    uint64_t Start = 0;
    for (unsigned I = IsNewFormat ? 3 : 1; I + 1 < Count; I += IsNewFormat ? 3 : 2) {
      auto *At = mdconst::dyn_extract<ConstantInt>(Type->getOperand(I + 1));
      if (!At || At->getLimitedValue() > Offset)
        break;
      Member = I;
      Start = At->getLimitedValue();
    }
    Offset -= Start;
    return dyn_cast_or_null<MDNode>(Type->getOperand(Member));
  }

  // The verifier goes from a type through the members at the offset. It does not look into a root, and in
  // the new format not at a type's name, nor at an aggregate's parent, nor past the type that is accessed.
  static bool hasNullOnPath(MDNode *Type, uint64_t Offset, MDNode *Access, bool IsNewFormat) {
    SmallPtrSet<MDNode *, 8> Path;
    while (Type && Type->getNumOperands() >= 2 && Path.insert(Type).second) {
      ArrayRef<MDOperand> Operands = Type->operands();
      if (IsNewFormat && Operands.size() > 2) {
        if ((Operands.size() == 3 && !Operands[0]) || hasNull(Operands.drop_front(3)))
          return true;
      } else if (hasNull(Operands)) {
        return true;
      }
      Type = IsNewFormat && Type == Access ? nullptr : memberAt(Type, Offset, IsNewFormat);
    }
    return false;
  }

  static bool isUnsafeAccessTag(MDNode *Tag) {
    if (hasNull(Tag->operands()))
      return true;
    if (Tag->getNumOperands() < 3)
      return false;
    auto *Base = dyn_cast<MDNode>(Tag->getOperand(0)), *Access = dyn_cast<MDNode>(Tag->getOperand(1));
    auto *Offset = mdconst::dyn_extract<ConstantInt>(Tag->getOperand(2));
    bool IsNewFormat = Access && Access->getNumOperands() >= 3 && isa_and_nonnull<MDNode>(Access->getOperand(0));
    return hasNullOnPath(Access, 0, Access, IsNewFormat) ||
           (Offset && hasNullOnPath(Base, Offset->getLimitedValue(), Access, IsNewFormat));
  }

  // Only the first two operands of a callee's type are read.
  static bool isUnsafeCalleeType(Metadata *Operand) {
    auto *Type = dyn_cast_or_null<MDNode>(Operand);
    return !Operand || (Type && hasNull(Type->operands().take_front(2)));
  }

public:
  bool isUnsafeOnGlobal(unsigned Kind, MDNode *Node) {
    bool IsRead = Kind == LLVMContext::MD_absolute_symbol SINCE_22(|| Kind == LLVMContext::MD_implicit_ref);
    return IsRead && hasNull(Node->operands());
  }

  bool isUnsafeOnInstruction(unsigned Kind, MDNode *Node) {
    auto IsNew = [&] { return Checked.insert({Kind, Node}).second; };
    auto IsNode = [](Metadata *Operand) { return isa_and_nonnull<MDNode>(Operand); };
    switch (Kind) {
    case LLVMContext::MD_access_group:
    case LLVMContext::MD_align:
    SINCE_22(case LLVMContext::MD_alloc_token:)
    case LLVMContext::MD_callsite:
    SINCE_22(case LLVMContext::MD_captures:)
    case LLVMContext::MD_dereferenceable:
    case LLVMContext::MD_dereferenceable_or_null:
    case LLVMContext::MD_fpmath:
    SINCE_20(case LLVMContext::MD_noalias_addrspace:)
    SINCE_23(case LLVMContext::MD_nofpclass:)
    case LLVMContext::MD_range:
      return hasNull(Node->operands());
    case LLVMContext::MD_annotation:
    case LLVMContext::MD_mmra:
      return IsNew() && hasNullWithin(Node, 1);
    case LLVMContext::MD_alias_scope:
    case LLVMContext::MD_noalias:
      return IsNew() && hasNullWithin(Node, 2);
    case LLVMContext::MD_memprof:
      return IsNew() && (!all_of(Node->operands(), IsNode) || hasNullWithin(Node, 2));
    SINCE_22(case LLVMContext::MD_callee_type:
      return any_of(Node->operands(), isUnsafeCalleeType);)
    case LLVMContext::MD_tbaa:
      return IsNew() && isUnsafeAccessTag(Node);
    default:
      return false;
    }
  }
};

// The verifier follows some chains of debug info before it has checked their links, and so crashes
// on a wrong link and hangs on a cycle. This goes along the same chains first, and has the
// attachments checked on the way. It also follows the locations in a function without a subprogram,
// which the verifier does not, but the code generator does.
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
    if (auto *Local = dyn_cast<DILocalVariable>(V); Local && Local->isArtificial())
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

  void requireSafeAttachment(bool IsSafe) {
    if (IsSafe || Error)
      return;
    Error = "an attachment has an operand that is null or of the wrong kind";
    OnlyDebugInfo = false;
  }

  // The verifier follows all of a function's attachments, but of a variable's only the first step of `!dbg`.
  void global(GlobalObject &G) {
    Attached.clear();
    G.getAllMetadata(Attached);
    for (auto [Kind, Node] : Attached) {
      requireSafeAttachment(!Attachments.isUnsafeOnGlobal(Kind, Node));
      if (isa<Function>(G))
        Unsearched.push_back(Node);
      else if (isa<GlobalVariable>(G) && Kind == LLVMContext::MD_dbg && isa<DIGlobalVariableExpression>(Node))
        node(Node);
    }
  }

  void instruction(Instruction &I) {
    Attached.clear();
    I.getAllMetadataOtherThanDebugLoc(Attached);
    for (auto [Kind, Node] : Attached) {
      requireSafeAttachment(!Attachments.isUnsafeOnInstruction(Kind, Node));
      Unsearched.push_back(Node);
      if (Kind == LLVMContext::MD_loop)
        for (Metadata *Operand : Node->operands())
          node(dyn_cast_or_null<DILocation>(Operand));
    }
    if (auto *Call = dyn_cast<CallBase>(&I))
      for (Value *Argument : Call->args())
        if (auto *Wrapped = dyn_cast<MetadataAsValue>(Argument))
          Unsearched.push_back(Wrapped->getMetadata());
    node(I.getDebugLoc().getAsMDNode());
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
      if (global(G), Error)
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
