// The shim is one translation unit, since parsing LLVM's headers is most of its build time.
// bitstream.cpp, which renames a class, is the exception.

#include "attributes.cpp"
#include "constants.cpp"
#include "globals.cpp"
#include "instructions.cpp"
#include "io.cpp"
#include "metadata.cpp"
#include "module.cpp"
#include "remarks.cpp"
#include "types.cpp"
#include "verify.cpp"
