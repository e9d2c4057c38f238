// Writing optimisation remarks, which the C API can only read.

#include "ffi.h"
#include "llvm/Remarks/Remark.h"
#include "llvm/Remarks/RemarkSerializer.h"

struct RemarkData {
  Bytes Pass, Name, Function, File;
  Slice<Bytes> Args;
  unsigned Line, Column;
  uint8_t Kind;
};

extern "C" void llbridge_write_remarks(const Slice<RemarkData> *All, bool Bitstream, const Sink *Out) {
  SinkStream Stream(*Out);
  auto Format = Bitstream ? remarks::Format::Bitstream : remarks::Format::YAML;
  auto Serializer = cantFail(remarks::createRemarkSerializer(Format, Stream));
  for (const RemarkData &Data : **All) {
    remarks::Remark R;
    R.RemarkType = static_cast<remarks::Type>(Data.Kind);
    R.PassName = Data.Pass.str(), R.RemarkName = Data.Name.str(), R.FunctionName = Data.Function.str();
    if (Data.File.Size)
      R.Loc = remarks::RemarkLocation{Data.File.str(), Data.Line, Data.Column};
    for (ArrayRef<Bytes> Rest = *Data.Args; Rest.size() >= 2; Rest = Rest.drop_front(2))
      R.Args.emplace_back(Rest[0].str(), Rest[1].str());
    Serializer->emit(R);
  }
  Serializer->finalize();
}
