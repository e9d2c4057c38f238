// The shapes that cross to Rust. Each struct in this folder mirrors the Rust one of the same name,
// and is listed in layout.cpp.
#pragma once

#include "version.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/Error.h"
#include <mutex>

template <typename T> struct Slice {
  const T *Data = nullptr;
  size_t Size = 0;

  Slice() = default;
  Slice(const T *Data, size_t Size) : Data(Data), Size(Size) {}
  Slice(ArrayRef<T> A) : Data(A.data()), Size(A.size()) {}
  Slice(StringRef S) : Data(S.data()), Size(S.size()) {}
  ArrayRef<T> operator*() const { return {Data, Size}; }
  StringRef str() const { return {Data, Size}; }
};
using Bytes = Slice<char>;

inline ArrayRef<uint64_t> wordsOf(const APInt &N) { return {N.getRawData(), N.getNumWords()}; }

struct Bits {
  const uint64_t *Words;
  uint32_t Width;

  APInt operator*() const { return APInt(Width, ArrayRef(Words, APInt::getNumWords(Width))); }
};

// Backs the slices of whatever was read last.
struct Scratch {
  BumpPtrAllocator Arena;

  template <typename T, typename Range, typename Fn> Slice<T> map(Range &&Items, Fn Convert) {
    size_t Size = std::distance(adl_begin(Items), adl_end(Items));
    if (!Size)
      return {};
    T *Data = Arena.Allocate<T>(Size), *Next = Data;
    for (auto &&Item : Items)
      new (Next++) T(Convert(Item));
    return {Data, Size};
  }
  template <typename T, typename Range> Slice<T> copy(Range &&Items) {
    return map<T>(Items, [](auto &Item) -> T { return Item; });
  }
};

// Several threads may read one module. The few readers that have to make something hold this meanwhile,
// and no other reader looks at the tables that they add to.
inline std::mutex MakingWhileReading;

// A new object, or why LLVM cannot have it. Release builds of LLVM check nothing themselves.
struct OrError {
  void *Object;
  const char *Error;
};
inline OrError success(void *Object) { return {Object, nullptr}; }
#define REQUIRE(CONDITION, MESSAGE)                                                                \
  do {                                                                                             \
    if (!(CONDITION))                                                                              \
      return OrError{nullptr, MESSAGE};                                                            \
  } while (false)

// A Rust `Write`.
struct Sink {
  void *State;
  void (*Write)(void *State, const char *Data, size_t Size);

  void operator()(StringRef Text) const { Write(State, Text.data(), Text.size()); }
};

class SinkStream : public raw_ostream {
  const Sink &Out;
  uint64_t Position = 0;

  void write_impl(const char *Data, size_t Size) override {
    Out({Data, Size});
    Position += Size;
  }
  uint64_t current_pos() const override { return Position; }

public:
  SinkStream(const Sink &Out) : Out(Out) { SetBufferSize(1 << 16); }
  ~SinkStream() override { flush(); }
};

struct Attachment {
  unsigned Kind;
  MDNode *Node;
};

inline Slice<Attachment> attachments(Scratch &S, ArrayRef<std::pair<unsigned, MDNode *>> All) {
  return S.map<Attachment>(All, [](auto &A) { return Attachment{A.first, A.second}; });
}

// Readies an instruction for the deletion of its whole body. Its records go now, or each would be told of the
// deletion of its value.
inline void dropUses(Instruction &I) {
  I.dropDbgRecords();
  I.dropAllReferences();
}

inline bool isAlignment(uint64_t Bytes) {
  return isPowerOf2_64(Bytes) && Bytes <= Value::MaximumAlignment;
}

// Whether instructions can compute with values of this type.
inline bool isData(Type *T) { return T->isFirstClassType() && !T->isLabelTy() && !T->isMetadataTy(); }

// Whether metadata can hold this value. A context whose metadata holds the token `none` frees it
// twice when it is destroyed.
inline bool fitsInMetadata(Value *V) { return isData(V->getType()) && !isa<ConstantTokenNone>(V); }

// The range between two integers, if they make one.
inline std::optional<ConstantRange> rangeBetween(Bits Lower, Bits Upper) {
  if (Lower.Width != Upper.Width || !Lower.Width)
    return std::nullopt;
  APInt L = *Lower, U = *Upper;
  return L != U || L.isZero() || L.isAllOnes() ? std::optional(ConstantRange(L, U)) : std::nullopt;
}

inline Slice<Bits> boundsOf(Scratch &S, ArrayRef<ConstantRange> Ranges) {
  SmallVector<Bits> Bounds;
  for (const ConstantRange &R : Ranges)
    for (const APInt *Bound : {&R.getLower(), &R.getUpper()})
      Bounds.push_back({S.copy<uint64_t>(wordsOf(*Bound)).Data, Bound->getBitWidth()});
  return S.copy<Bits>(Bounds);
}
