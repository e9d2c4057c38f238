// A sixth of the bitcode reader's time goes into three inline functions of one of LLVM's headers,
// which its libraries call out of line, one from another. This unit is compiled to inline them into
// each other, and the linker takes these copies since they come first.

#include <system_error>

// Inlined too, the making of their error messages would have each call save every register.
namespace llvm {
class Error;
template <typename... Ts>
[[gnu::cold, gnu::noinline]] Error createStringError(std::errc, const char *, const Ts &...);
} // namespace llvm

#include "llvm/Bitstream/BitstreamReader.h"

using Cursor = llvm::SimpleBitstreamCursor;

extern "C" const struct {
  decltype(&Cursor::Read) Read;
  decltype(&Cursor::ReadVBR) ReadVBR;
  decltype(&Cursor::ReadVBR64) ReadVBR64;
} llbridge_bit_readers = {&Cursor::Read, &Cursor::ReadVBR, &Cursor::ReadVBR64};
