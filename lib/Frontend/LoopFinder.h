// Lists the loops in the user's code, and what the source says against
// annotating each.

#ifndef APB_LIB_FRONTEND_LOOPFINDER_H
#define APB_LIB_FRONTEND_LOOPFINDER_H

#include "LoopHeader.h"
#include "SourceMarks.h"
#include "apb/Analysis/LoopTable.h"
#include "apb/Frontend/LoopReader.h"
#include "clang/AST/ASTContext.h"

namespace apb {

/// The AST's side of a LoopEntry.
struct FoundLoop {
  /// The parent's pointer to the statement.
  clang::Stmt **Slot = nullptr;
  clang::Stmt *Statement = nullptr;
  clang::FunctionDecl *Function = nullptr;
  LoopHeader Header;
  /// Whether the analysis is to have a model of it.
  bool IsModelled = false;
};

struct FoundLoops {
  /// One for each entry of the table.
  std::vector<FoundLoop> Loops;
  std::vector<const clang::FunctionDecl *> WithDirectives;
  /// Those with a body, and whether code under a directive calls each.
  std::vector<std::pair<const clang::FunctionDecl *, bool>> Functions;
};

/// Fills in \p Table's loops, apart from their IR.
FoundLoops findLoops(clang::ASTContext &Context, const SourceMarks &Marks,
                     const ReadOptions &How, LoopTable &Table);

} // namespace apb

#endif
