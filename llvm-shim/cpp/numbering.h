// The shim's own numbers for opcodes and flags, which are the same for every LLVM, and the way to LLVM's.
#pragma once

#include "ffi.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"
#include <array>

enum class Opcode : uint8_t {
  Ret, Br, Switch, IndirectBr, Invoke, Resume, Unreachable, CleanupRet, CatchRet, CatchSwitch, CallBr,
  FNeg, Add, FAdd, Sub, FSub, Mul, FMul, UDiv, SDiv, FDiv, URem, SRem, FRem, Shl, LShr, AShr, And, Or, Xor,
  Alloca, Load, Store, GetElementPtr, Fence, AtomicCmpXchg, AtomicRMW,
  Trunc, ZExt, SExt, FPToUI, FPToSI, UIToFP, SIToFP, FPTrunc, FPExt, PtrToInt, PtrToAddr, IntToPtr, BitCast,
  AddrSpaceCast, CleanupPad, CatchPad, ICmp, FCmp, PHI, Call, Select, VAArg, ExtractElement, InsertElement,
  ShuffleVector, ExtractValue, InsertValue, LandingPad, Freeze,
  Count,
  // A branch is one opcode here, with or without a condition.
  UncondBr = Br, CondBr = Br,
};

// Both ways come from LLVM's list, so an opcode that is new there does not compile.
struct OpcodeTables {
  std::array<Opcode, Instruction::OtherOpsEnd> Ours = {};
  std::array<uint8_t, size_t(Opcode::Count)> Theirs = {};

  constexpr OpcodeTables() {
#define HANDLE_INST(NUMBER, NAME, CLASS) Ours[NUMBER] = Opcode::NAME, Theirs[size_t(Opcode::NAME)] = NUMBER;
#define HANDLE_USER_INST(NUMBER, NAME, CLASS)
#include "llvm/IR/Instruction.def"
  }
};
inline constexpr OpcodeTables Opcodes;

inline Opcode fromLlvm(unsigned Number) { return Opcodes.Ours[Number]; }
// Zero if this LLVM lacks the opcode.
constexpr unsigned toLlvm(Opcode Code) { return Opcodes.Theirs[size_t(Code)]; }

namespace Flag {
enum : uint32_t {
  Nuw = 1 << 0, Nsw = 1 << 1, Exact = 1 << 2, Disjoint = 1 << 3, NonNeg = 1 << 4, SameSign = 1 << 5,
  Volatile = 1 << 6, Weak = 1 << 7, InAlloca = 1 << 8, SwiftError = 1 << 9, Cleanup = 1 << 10,
  Elementwise = 1 << 11, InBounds = 1 << 12, Nusw = 1 << 13, Reassoc = 1 << 14, NoNaNs = 1 << 15,
  NoInfs = 1 << 16, NoSignedZeros = 1 << 17, Reciprocal = 1 << 18, Contract = 1 << 19, Approximate = 1 << 20,

  OfAddress = InBounds | Nusw | Nuw,
  FastMath = Reassoc | NoNaNs | NoInfs | NoSignedZeros | Reciprocal | Contract | Approximate,
  Missing = 0 BEFORE_20(| SameSign) BEFORE_23(| Elementwise),
};
}

// Each flag: its name, a class that has it, and the class that has its accessors.
#define INSTRUCTION_FLAGS(X)                                                                       \
  X(Nuw, OverflowingBinaryOperator, Instruction, hasNoUnsignedWrap, setHasNoUnsignedWrap)          \
  X(Nsw, OverflowingBinaryOperator, Instruction, hasNoSignedWrap, setHasNoSignedWrap)              \
  X(Nuw, TruncInst, TruncInst, hasNoUnsignedWrap, setHasNoUnsignedWrap)                            \
  X(Nsw, TruncInst, TruncInst, hasNoSignedWrap, setHasNoSignedWrap)                                \
  X(Exact, PossiblyExactOperator, Instruction, isExact, setIsExact)                                \
  X(Disjoint, PossiblyDisjointInst, PossiblyDisjointInst, isDisjoint, setIsDisjoint)               \
  X(NonNeg, PossiblyNonNegInst, Instruction, hasNonNeg, setNonNeg)                                 \
  SINCE_20(X(SameSign, ICmpInst, ICmpInst, hasSameSign, setSameSign))                              \
  X(Volatile, LoadInst, LoadInst, isVolatile, setVolatile)                                         \
  X(Volatile, StoreInst, StoreInst, isVolatile, setVolatile)                                       \
  X(Volatile, AtomicRMWInst, AtomicRMWInst, isVolatile, setVolatile)                               \
  X(Volatile, AtomicCmpXchgInst, AtomicCmpXchgInst, isVolatile, setVolatile)                       \
  X(Weak, AtomicCmpXchgInst, AtomicCmpXchgInst, isWeak, setWeak)                                   \
  X(InAlloca, AllocaInst, AllocaInst, isUsedWithInAlloca, setUsedWithInAlloca)                     \
  X(SwiftError, AllocaInst, AllocaInst, isSwiftError, setSwiftError)                               \
  X(Cleanup, LandingPadInst, LandingPadInst, isCleanup, setCleanup)                                \
  SINCE_23(X(Elementwise, AtomicRMWInst, AtomicRMWInst, isElementwise, setElementwise))

#define FAST_MATH_FLAGS(X)                                                                         \
  X(Reassoc, allowReassoc, setAllowReassoc)                                                        \
  X(NoNaNs, noNaNs, setNoNaNs)                                                                     \
  X(NoInfs, noInfs, setNoInfs)                                                                     \
  X(NoSignedZeros, noSignedZeros, setNoSignedZeros)                                                \
  X(Reciprocal, allowReciprocal, setAllowReciprocal)                                               \
  X(Contract, allowContract, setAllowContract)                                                     \
  X(Approximate, approxFunc, setApproxFunc)

inline uint32_t flagsOf(FastMathFlags Theirs) {
#define READ(NAME, GET, SET) | (Theirs.GET() ? Flag::NAME : 0u)
  return 0 FAST_MATH_FLAGS(READ);
#undef READ
}

inline FastMathFlags fastMathFlags(uint32_t Ours) {
  FastMathFlags Theirs;
#define WRITE(NAME, GET, SET) Theirs.SET(Ours & Flag::NAME);
  FAST_MATH_FLAGS(WRITE)
#undef WRITE
  return Theirs;
}

inline uint32_t flagsOf(GEPNoWrapFlags Theirs) {
  return (Theirs.isInBounds() ? Flag::InBounds : 0u) | (Theirs.hasNoUnsignedSignedWrap() ? Flag::Nusw : 0u) |
         (Theirs.hasNoUnsignedWrap() ? Flag::Nuw : 0u);
}

inline GEPNoWrapFlags addressFlags(uint32_t Ours) {
  using Theirs = GEPNoWrapFlags;
  return (Ours & Flag::InBounds ? Theirs::inBounds() : Theirs::none()) |
         (Ours & Flag::Nusw ? Theirs::noUnsignedSignedWrap() : Theirs::none()) |
         (Ours & Flag::Nuw ? Theirs::noUnsignedWrap() : Theirs::none());
}
