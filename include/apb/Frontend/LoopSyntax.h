// Where a loop statement is in its file, and whether it can be copied.

#ifndef APB_FRONTEND_LOOPSYNTAX_H
#define APB_FRONTEND_LOOPSYNTAX_H

#include "apb/Analysis/Reason.h"
#include "apb/Analysis/SourceModel.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Stmt.h"

namespace apb {

/// The body of any kind of loop.
clang::Stmt *bodyOf(const clang::Stmt &Loop);

/// Jumps, labels and static variables in the body, whether or not they run.
std::vector<Reason> bodyObstacles(const clang::Stmt &Loop,
                                  const clang::ASTContext &Context);

/// The bytes of \p Range in its file; fails if a macro reaches across an end.
std::optional<TextRange> textRange(clang::SourceRange Range,
                                   const clang::ASTContext &Context);

/// The file range of \p Loop with its last semicolon; invalid if a macro
/// reaches across either end.
clang::CharSourceRange statementRange(const clang::Stmt &Loop,
                                      const clang::ASTContext &Context);

/// The first preprocessor line in \p Range that must not be repeated, such as
/// "#if"; or nothing.
std::string preprocessorLineIn(clang::CharSourceRange Range,
                               const clang::ASTContext &Context);

/// Whether \p At comes from `assert`, whose line shows only if it fails.
bool isInAssertion(clang::SourceLocation At, const clang::ASTContext &Context);

/// The token at or after the file location \p At.
clang::Token tokenAt(clang::SourceLocation At,
                     const clang::ASTContext &Context);

Location locationOf(clang::SourceLocation At, const clang::ASTContext &Context);

} // namespace apb

#endif
