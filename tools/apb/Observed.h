// Adds what `apb check --loops` saw to the explanations of sequential loops.

#ifndef APB_TOOLS_APB_OBSERVED_H
#define APB_TOOLS_APB_OBSERVED_H

#include "apb/Driver/Annotation.h"

namespace apb {

/// Notes each loop that could not be proved parallel, and that the report at
/// \p Path shows to have been.
llvm::Error addObservations(llvm::StringRef Path,
                            llvm::MutableArrayRef<Annotation> Files);

} // namespace apb

#endif
