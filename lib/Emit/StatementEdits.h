// The edits that a directive needs at statements within its loop.

#ifndef APB_LIB_EMIT_STATEMENTEDITS_H
#define APB_LIB_EMIT_STATEMENTEDITS_H

#include "apb/Plan/Plan.h"
#include "apb/Support/Diff.h"

namespace apb {

/// Puts the updates, `single` directives and exchanged headers of \p D among
/// \p Edits.
void editStatements(const Directive &D, llvm::StringRef Text, Target For,
                    std::vector<TextEdit> &Edits);

} // namespace apb

#endif
