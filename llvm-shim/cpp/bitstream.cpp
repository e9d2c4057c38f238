// A sixth of the bitcode reader's time goes into three inline functions of one of LLVM's headers,
// which its libraries call out of line, one from another. This unit is compiled to inline them into
// each other, and the linker takes these copies since they come first.

#include "llvm/Bitstream/BitstreamReader.h"

using Cursor = llvm::SimpleBitstreamCursor;

extern "C" const struct {
  decltype(&Cursor::Read) Read;
  decltype(&Cursor::ReadVBR) ReadVBR;
  decltype(&Cursor::ReadVBR64) ReadVBR64;
} llbridge_bit_readers = {&Cursor::Read, &Cursor::ReadVBR, &Cursor::ReadVBR64};
