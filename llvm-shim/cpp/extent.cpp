// Where a bitcode file ends. A linker puts those of its inputs one after another in a section.

#include "ffi.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/LLVMBitCodes.h"
#include "llvm/Bitstream/BitstreamReader.h"

struct BitcodeExtent {
  size_t Length, Modules;
};

// Steps over the outermost blocks. Whatever is wrong with them is left for LLVM's reader to report.
static BitcodeExtent extentOfBlocks(ArrayRef<uint8_t> Data) {
  const size_t MagicBytes = 4;
  BitcodeExtent Found = {std::min(MagicBytes, Data.size()), 0};
  BitstreamCursor Cursor(Data);
  if (Data.size() <= MagicBytes || errorToBool(Cursor.JumpToBit(8 * MagicBytes)))
    return Found;
  while (expectedToOptional(Cursor.ReadCode()) == unsigned(bitc::ENTER_SUBBLOCK)) {
    std::optional<unsigned> Block = expectedToOptional(Cursor.ReadSubBlockID());
    if (!Block || errorToBool(Cursor.SkipBlock()))
      return {Data.size(), Found.Modules};
    Found.Length = Cursor.getCurrentByteNo();
    Found.Modules += *Block == bitc::MODULE_BLOCK_ID;
  }
  return Found;
}

extern "C" void llbridge_bitcode_extent(const Slice<uint8_t> *Data, BitcodeExtent *Out) {
  const uint8_t *Start = Data->Data, *End = Start + Data->Size;
  if (Data->Size < BWH_HeaderSize || !isBitcodeWrapper(Start, End)) {
    *Out = extentOfBlocks(**Data);
  } else if (SkipBitcodeWrapperHeader(Start, End, /*VerifyBufferSize=*/true) || Start > End ||
             End > Data->Data + Data->Size) {
    *Out = {Data->Size, 0};
  } else {
    // Darwin's wrapper pads the file to a multiple of 16 bytes.
    size_t Length = std::min<size_t>(alignTo(End - Data->Data, 16), Data->Size);
    *Out = {Length, extentOfBlocks({Start, End}).Modules};
  }
}
