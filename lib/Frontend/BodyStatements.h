// Splits a loop's body into statements, and finds what each does with
// variables.

#ifndef APB_LIB_FRONTEND_BODYSTATEMENTS_H
#define APB_LIB_FRONTEND_BODYSTATEMENTS_H

#include "LoopFinder.h"
#include "apb/Analysis/SourceBody.h"

namespace apb {

/// The statements directly in the body of \p Loop.
llvm::SmallVector<clang::Stmt *> statementsOf(const clang::Stmt &Loop);

/// Leaves out the IR. Fails if the statements must stay as they are, under the
/// header that they have.
std::optional<SourceBody> readBody(const FoundLoop &Loop,
                                   const SourceMarks &Marks,
                                   const clang::ASTContext &Context);

} // namespace apb

#endif
