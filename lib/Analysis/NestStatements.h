// Divides a nest into the loops and statements of a StaticNest.

#ifndef APB_LIB_ANALYSIS_NESTSTATEMENTS_H
#define APB_LIB_ANALYSIS_NESTSTATEMENTS_H

#include "Accesses.h"
#include "apb/Analysis/StaticNest.h"

namespace apb {

/// The copy of \p Source in \p Code, or null.
const llvm::Loop *loopOf(const SourceLoop &Source, const IsolatedLoop &Code);

/// The blocks of each statement of \p Body, which is that of \p L. The last
/// has those of the loop's step too.
std::vector<std::vector<const llvm::BasicBlock *>>
blocksOf(const SourceBody &Body, const llvm::Loop &L, const IsolatedLoop &Code);

/// Fills in \p Out, but does not keep different objects apart.
bool findStatements(Nest &Model, const Accesses &All, StaticNest &Out);

} // namespace apb

#endif
