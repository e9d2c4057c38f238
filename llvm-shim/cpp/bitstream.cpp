// A sixth of the bitcode reader's time goes into three inline functions of one of LLVM's headers,
// which its libraries call out of line, one from another. These are the same functions, inlined into
// each other and made for the usual width, and the linker prefers them to the libraries' weak copies.

#include <system_error>

// Inlined too, the making of their error messages would add set-up to every call.
namespace llvm {
class Error;
template <typename... Ts>
[[gnu::cold, gnu::noinline]] Error createStringError(std::errc, const char *, const Ts &...);
} // namespace llvm

// The header's classes get other names here, which frees the one that the libraries call.
#define SimpleBitstreamCursor InlineCursor
#define BitstreamCursor UnusedCursor
#include "llvm/Bitstream/BitstreamReader.h"
#undef SimpleBitstreamCursor

namespace llvm {
struct SimpleBitstreamCursor : InlineCursor {
  Expected<word_t> Read(unsigned Width);
  Expected<uint32_t> ReadVBR(unsigned Width);
  Expected<uint64_t> ReadVBR64(unsigned Width);
  [[gnu::flatten, gnu::noinline]] Expected<uint64_t> unusualVBR64(unsigned Width) {
    return InlineCursor::ReadVBR64(Width);
  }
};

[[gnu::flatten]] Expected<size_t> SimpleBitstreamCursor::Read(unsigned Width) {
  return InlineCursor::Read(Width);
}
[[gnu::flatten]] Expected<uint32_t> SimpleBitstreamCursor::ReadVBR(unsigned Width) {
  return Width == 6 ? InlineCursor::ReadVBR(6) : InlineCursor::ReadVBR(Width);
}
[[gnu::flatten]] Expected<uint64_t> SimpleBitstreamCursor::ReadVBR64(unsigned Width) {
  return Width == 6 ? InlineCursor::ReadVBR64(6) : unusualVBR64(Width);
}
} // namespace llvm

extern "C" const char llbridge_bit_readers = 0;
