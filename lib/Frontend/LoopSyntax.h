// Whether a loop statement has the form that directives need, and can be
// copied.

#ifndef APB_LIB_FRONTEND_LOOPSYNTAX_H
#define APB_LIB_FRONTEND_LOOPSYNTAX_H

#include "apb/Analysis/Reason.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Stmt.h"

namespace apb {

struct LoopHeader {
  /// Null if the header is not in OpenMP's canonical form.
  const clang::VarDecl *Index = nullptr;
  /// Why it is not.
  llvm::StringRef Problem;
  bool SuitsOpenACC = false;
};

LoopHeader readHeader(const clang::ForStmt &Loop,
                      const clang::ASTContext &Context);

/// Whether the initializer, test or step of \p Loop names \p Variable.
bool headerMentions(const clang::ForStmt &Loop, const clang::VarDecl &Variable);

/// Jumps, labels and static variables in the body, whether or not they run.
std::optional<Reason> bodyObstacle(const clang::ForStmt &Loop,
                                   const clang::ASTContext &Context);

/// The file range of \p Loop with its last semicolon; invalid if a macro
/// reaches across either end.
clang::CharSourceRange statementRange(const clang::ForStmt &Loop,
                                      const clang::ASTContext &Context);

/// The first preprocessor line in \p Range that must not be repeated, such as
/// "#if"; or nothing.
std::string preprocessorLineIn(clang::CharSourceRange Range,
                               const clang::ASTContext &Context);

/// The token at or after the file location \p At.
clang::Token tokenAt(clang::SourceLocation At,
                     const clang::ASTContext &Context);

Location locationOf(clang::SourceLocation At, const clang::ASTContext &Context);

} // namespace apb

#endif
