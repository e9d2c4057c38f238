// The shim is one translation unit, since parsing LLVM's headers is most of its build time.

#include "attributes.cpp"
#include "constants.cpp"
#include "extent.cpp"
#include "failure.cpp"
#include "globals.cpp"
#include "instructions.cpp"
#include "io.cpp"
#include "link.cpp"
#include "lto.cpp"
#include "metadata.cpp"
#include "module.cpp"
#include "remarks.cpp"
#include "size.cpp"
#include "types.cpp"
#include "upgrade.cpp"
#include "use_order.cpp"
#include "verify.cpp"
#include "write.cpp"

// This builds on types.cpp and use_order.cpp.
#include "rewrite.cpp"

// This names the structs of all the others.
#include "layout.cpp"
