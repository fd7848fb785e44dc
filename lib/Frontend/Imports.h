// Moves functions from one file's private IR into another's.

#ifndef APB_LIB_FRONTEND_IMPORTS_H
#define APB_LIB_FRONTEND_IMPORTS_H

#include "apb/Analysis/LoopTable.h"
#include "apb/Frontend/Program.h"

namespace apb {

/// Changes \p IR.
ExportedFile exportModule(llvm::Module &IR, bool StrictAliasing);

/// Gives bodies to the functions that the loops of \p Table call, where
/// \p Others have them.
void importCallees(LoopTable &Table, Program &Others);

/// Gives a call that was made without a prototype its callee's type, if the
/// arguments have the types of the parameters.
void resolveOldStyleCalls(llvm::Module &IR);

} // namespace apb

#endif
