// Writing .ll and .bc.

#include "ffi.h"
#include "llvm/Bitcode/BitcodeWriter.h"

struct Stored {
  Module *M;
  Lto Parts;
  bool UseOrder;
};

static Error writeBitcode(ArrayRef<Stored> Modules, raw_ostream &Out) {
  SmallVector<std::unique_ptr<ModuleSummaryIndex>, 2> Summaries(Modules.size());
  for (auto [Each, Summary] : zip(Modules, Summaries))
    if (Each.Parts.Summary)
      if (Error Failure = summarize(*Each.M).moveInto(Summary))
        return Failure;
  // The symbol table parses any assembly again, and would repeat its warnings.
  ErrorCatcher Quiet(Modules[0].M->getContext());
  if (const Stored &Only = Modules[0]; Modules.size() == 1 && tripleOf(*Only.M).isOSBinFormatMachO()) {
    // Only this call adds the wrapper that Apple's tools expect.
    WriteBitcodeToFile(*Only.M, Out, Only.UseOrder, Summaries[0].get(), Only.Parts.Hash);
    return Error::success();
  }
  SmallVector<char, 0> Buffer;
  {
    BitcodeWriter Writer(Buffer);
    for (auto [Each, Summary] : zip(Modules, Summaries))
      Writer.writeModule(*Each.M, Each.UseOrder, Summary.get(), Each.Parts.Hash);
    // A linker makes a missing table itself. Assembly has a parser only for the sake of a summary.
    if (all_of(Modules, [](const Stored &Each) { return Each.Parts.Summary || !hasAssembly(*Each.M); }))
      Writer.writeSymtab();
    Writer.writeStrtab();
  }
  Out << Buffer;
  return Error::success();
}

extern "C" bool llbridge_write_bitcode(const Slice<Stored> *Modules, const Sink *Out, const Sink *Message) {
  SinkStream Stream(*Out);
  if (Error Failure = Modules->Size ? writeBitcode(**Modules, Stream) : Error::success())
    return (*Message)(toString(std::move(Failure))), false;
  return true;
}

extern "C" void llbridge_write_text(Module *M, bool UseOrder, const Sink *Out) {
  SinkStream Stream(*Out);
  M->print(Stream, nullptr, UseOrder);
}
