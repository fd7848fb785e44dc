// Puts verdicts into the file of `-fsave-optimization-record`.

#ifndef APB_TOOLS_CLANG_PLUGIN_RECORD_H
#define APB_TOOLS_CLANG_PLUGIN_RECORD_H

#include "apb/Driver/Remarks.h"

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace apb {

/// That file is open only while the optimizer runs, so a pass writes them.
void addRecorder(llvm::PassBuilder &Builder,
                 const std::shared_ptr<std::vector<Remark>> &Remarks);

} // namespace apb

#endif
