// Reading .ll and .bc.

#include "ffi.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"

extern "C" void llbridge_configure() {
  auto Set = [](StringRef Name, StringRef Value) {
    if (cl::Option *Option = cl::getRegisteredOptions().lookup(Name))
      Option->addOccurrence(0, Name, Value, /*MultiArg=*/true);
  };
  // The upgrade strips debug info that it dislikes, and aborts on a broken module.
  Set("disable-auto-upgrade-debug-info", "true");
  Set("non-global-value-max-name-size", "-1");
}

// Refuses a module whose metadata holds the token `none`; see fitsInMetadata.
static Module *accept(std::unique_ptr<Module> M, LLVMContext &C, const Sink &Message) {
  Value *None = ConstantTokenNone::get(C);
  if (!None->isUsedByMetadata()) {
    if (M)
      useDebugRecords(*M);
    return M.release();
  }
  ValueAsMetadata::handleDeletion(None);
  if (M)
    Message("LLVM cannot safely hold 'token none' in metadata");
  return nullptr;
}

// The lexer needs a NUL after `Text`.
extern "C" Module *llbridge_parse_text(LLVMContext *C, const Bytes *Text, const Bytes *Name,
                                       const Sink *Message, int *Line, int *Column) {
  SMDiagnostic Error;
  std::unique_ptr<Module> M = parseAssembly({Text->str(), Name->str()}, Error, *C);
  if (!M) {
    (*Message)(Error.getMessage());
    *Line = Error.getLineNo(), *Column = Error.getColumnNo() + 1;
  }
  return accept(std::move(M), *C, *Message);
}

static Expected<std::unique_ptr<Module>> parseNth(MemoryBufferRef File, size_t Index, LLVMContext &C) {
  Expected<std::vector<BitcodeModule>> Modules = getBitcodeModuleList(File);
  if (!Modules)
    return Modules.takeError();
  if (Index >= Modules->size())
    return createStringError("the file holds too few modules");
  return (*Modules)[Index].parseModule(C);
}

extern "C" Module *llbridge_parse_bitcode(LLVMContext *C, const Bytes *Data, const Bytes *Name,
                                          size_t Index, const Sink *Message) {
  auto M = parseNth({Data->str(), Name->str()}, Index, *C);
  if (!M)
    (*Message)(toString(M.takeError()));
  return accept(M ? std::move(*M) : nullptr, *C, *Message);
}

extern "C" void llbridge_bitcode_producer(const Bytes *Data, const Sink *Out) {
  (*Out)(expectedToOptional(getBitcodeProducerString({Data->str(), ""})).value_or(""));
}
