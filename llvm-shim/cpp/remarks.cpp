// Writing optimisation remarks, which the C API can only read.

#include "ffi.h"
#include "llvm/Remarks/Remark.h"
#include "llvm/Remarks/RemarkSerializer.h"
#include "llvm/Remarks/RemarkStringTable.h"
#include "llvm/Support/StringSaver.h"

struct RemarkData {
  Bytes Pass, Name, Function, File;
  Slice<Bytes> Args;
  unsigned Line, Column;
  uint8_t Kind;
};

static remarks::Remark remarkOf(const RemarkData &Data, UniqueStringSaver &Keys) {
  remarks::Remark R;
  R.RemarkType = static_cast<remarks::Type>(Data.Kind);
  R.PassName = Data.Pass.str(), R.RemarkName = Data.Name.str(), R.FunctionName = Data.Function.str();
  if (Data.File.Size)
    R.Loc = remarks::RemarkLocation{Data.File.str(), Data.Line, Data.Column};
  for (ArrayRef<Bytes> Rest = *Data.Args; Rest.size() >= 2; Rest = Rest.drop_front(2)) {
    remarks::Argument &Argument = R.Args.emplace_back();
    // Older versions read a key up to a NUL.
    Argument.Key = Keys.save(Rest[0].str());
    Argument.Val = Rest[1].str();
  }
  return R;
}

static auto makeSerializer([[maybe_unused]] ArrayRef<RemarkData> All, [[maybe_unused]] UniqueStringSaver &Keys,
                           bool Bitstream, raw_ostream &Out) {
  using namespace remarks;
  // Older versions write a bitstream's strings before its first remark.
  BEFORE_22(if (Bitstream) {
    StringTable Strings;
    for (const RemarkData &Data : All) {
      Remark R = remarkOf(Data, Keys);
      Strings.internalize(R);
    }
    return createRemarkSerializer(Format::Bitstream, SerializerMode::Standalone, Out, std::move(Strings));
  })
  return createRemarkSerializer(Bitstream ? Format::Bitstream : Format::YAML,
                                BEFORE_22(SerializerMode::Standalone, ) Out);
}

extern "C" void llbridge_write_remarks(const Slice<RemarkData> *All, bool Bitstream, const Sink *Out) {
  SinkStream Stream(*Out);
  BumpPtrAllocator Arena;
  UniqueStringSaver Keys(Arena);
  auto Serializer = cantFail(makeSerializer(**All, Keys, Bitstream, Stream));
  for (const RemarkData &Data : **All)
    Serializer->emit(remarkOf(Data, Keys));
  SINCE_22(Serializer->finalize();)
}
