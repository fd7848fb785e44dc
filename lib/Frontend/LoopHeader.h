// Whether a loop's header has a form that directives take, or one that can be
// replaced by such a form.

#ifndef APB_LIB_FRONTEND_LOOPHEADER_H
#define APB_LIB_FRONTEND_LOOPHEADER_H

#include "apb/Analysis/LoopTable.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Stmt.h"

namespace apb {

struct LoopHeader {
  SourceLoop::Form Is = SourceLoop::Form::Canonical;
  /// Why it is neither; or nothing.
  llvm::StringRef Problem;
  /// The variable that the test reads and the step adds to, or null.
  const clang::VarDecl *Index = nullptr;
  /// All that the step assigns.
  llvm::SmallVector<const clang::VarDecl *, 2> Stepped;
  bool SuitsOpenACC = false;
  /// Without the end of the body.
  std::optional<LoopParts> Parts;
};

/// For a `for` or `while` loop.
LoopHeader readHeader(const clang::Stmt &Loop,
                      const clang::ASTContext &Context);

/// Whether the header of \p Loop names \p Variable.
bool headerMentions(const clang::Stmt &Loop, const clang::VarDecl &Variable);

} // namespace apb

#endif
