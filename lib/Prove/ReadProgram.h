// From a C source to a Program, with Clang.

#ifndef APB_LIB_PROVE_READPROGRAM_H
#define APB_LIB_PROVE_READPROGRAM_H

#include "Program.h"

namespace apb::prove {

/// Fails if the source or an annotation is wrong. What is merely not modelled
/// becomes one of the program's obstacles.
llvm::Expected<std::unique_ptr<Program>> readProgram(const SourceInput &Input);

} // namespace apb::prove

#endif
