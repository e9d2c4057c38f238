// What differs between LLVM 19 and 23. Other files use these helpers, and no `#if` of their own.
#pragma once

#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

static_assert(LLVM_VERSION_MAJOR >= 19 && LLVM_VERSION_MAJOR <= 23);

// Each keeps its arguments for the versions that it names, and is nothing for the others.
#if LLVM_VERSION_MAJOR >= 20
#define SINCE_20(...) __VA_ARGS__
#define BEFORE_20(...)
#else
#define SINCE_20(...)
#define BEFORE_20(...) __VA_ARGS__
#endif
#if LLVM_VERSION_MAJOR >= 21
#define SINCE_21(...) __VA_ARGS__
#define BEFORE_21(...)
#else
#define SINCE_21(...)
#define BEFORE_21(...) __VA_ARGS__
#endif
#if LLVM_VERSION_MAJOR >= 22
#define SINCE_22(...) __VA_ARGS__
#define BEFORE_22(...)
#else
#define SINCE_22(...)
#define BEFORE_22(...) __VA_ARGS__
#endif
#if LLVM_VERSION_MAJOR >= 23
#define SINCE_23(...) __VA_ARGS__
#define BEFORE_23(...)
#else
#define SINCE_23(...)
#define BEFORE_23(...) __VA_ARGS__
#endif

#define QUOTE(TOKEN) #TOKEN
#define QUOTE_EXPANDED(MACRO) QUOTE(MACRO)
// The message for something that only other versions have.
#define LACKS(WHAT) "LLVM " QUOTE_EXPANDED(LLVM_VERSION_MAJOR) " has no " WHAT

inline Triple tripleOf(const Module &M) { return Triple(M.getTargetTriple()); }

// The triple as it was written.
inline const std::string &tripleTextOf(const Module &M) { return M.getTargetTriple() SINCE_21(.str()); }

inline void setTriple(Module &M, StringRef Text) { M.setTargetTriple(SINCE_21(Triple)(Text)); }

inline bool hasAssembly(const Module &M) { return !M.getModuleInlineAsm().empty(); }

// Turns calls of the debug intrinsics into records, which later versions' readers do themselves.
inline void useDebugRecords([[maybe_unused]] Module &M) {
  BEFORE_21(M.setIsNewDbgInfoFormat(true); M.removeDebugIntrinsicDeclarations();)
}

// Gives each global the number that a summary knows it by, where it lacks one. LLVM's own pass for
// that would add an attachment to each.
inline void assignGuids([[maybe_unused]] Module &M) {
  SINCE_23(for (GlobalValue &G : M.global_values())
             if (!G.getGUIDIfAssigned())
               M.insertGUID(&G, G.getGUIDOrFallback());)
}

inline Intrinsic::ID intrinsicNamed(StringRef Name) {
  return BEFORE_20(Function) SINCE_20(Intrinsic)::lookupIntrinsicID(Name);
}

// Whether the intrinsic can have this signature, and with which types for its overloaded parts.
inline bool matchIntrinsic(Intrinsic::ID ID, FunctionType *Signature, SmallVectorImpl<Type *> &Overloads) {
  return Intrinsic::BEFORE_23(getIntrinsicSignature) SINCE_23(isSignatureValid)(ID, Signature, Overloads);
}

inline Function *declareIntrinsic(Module &M, Intrinsic::ID ID, ArrayRef<Type *> Overloads) {
  return Intrinsic::BEFORE_20(getDeclaration) SINCE_20(getOrInsertDeclaration)(&M, ID, Overloads);
}

inline AttributeList attributesOfIntrinsic(Intrinsic::ID ID, FunctionType *Signature) {
  return Intrinsic::getAttributes(Signature->getContext(), ID SINCE_21(, Signature));
}

// ArrayRef has these as members only in later versions.
template <typename T> T takeFirst(ArrayRef<T> &Items) { return std::exchange(Items, Items.drop_front()).front(); }
template <typename T> T takeLast(ArrayRef<T> &Items) { return std::exchange(Items, Items.drop_back()).back(); }
