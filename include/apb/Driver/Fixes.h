// Edits in the YAML that `clang-apply-replacements` reads.

#ifndef APB_DRIVER_FIXES_H
#define APB_DRIVER_FIXES_H

#include "apb/Driver/Annotation.h"

namespace apb {

std::string exportFixes(llvm::ArrayRef<Annotation> Files);

} // namespace apb

#endif
