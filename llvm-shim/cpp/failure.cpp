// The two ways in which LLVM runs out of memory: in `new`, and in its own calls of `malloc`.

#include "ffi.h"
#include "llvm/Support/ErrorHandling.h"
#include <new>

extern "C" void llbridge_on_out_of_memory(void (*Handler)()) {
  std::set_new_handler(Handler);
  auto Call = [](void *Handler, const char *, bool) { reinterpret_cast<void (*)()>(Handler)(); };
  install_bad_alloc_error_handler(Call, reinterpret_cast<void *>(Handler));
}
