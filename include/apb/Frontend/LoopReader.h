// Parses a source, lists its loops, and generates the IR to analyze them in.
// The user's optimization level, sanitizers and debug options play no part.

#ifndef APB_FRONTEND_LOOPREADER_H
#define APB_FRONTEND_LOOPREADER_H

#include "apb/Analysis/LoopTable.h"
#include "apb/Frontend/SourceInput.h"

namespace apb {

/// With \p DefineOpenMP, the source is read as a compiler with OpenMP will
/// preprocess it.
llvm::Expected<std::unique_ptr<LoopTable>> readLoops(const SourceInput &Input,
                                                     bool DefineOpenMP);

} // namespace apb

#endif
