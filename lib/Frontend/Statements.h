// Walks a statement and all below it in source order. It does not recurse,
// because long expressions make deep trees.

#ifndef APB_LIB_FRONTEND_STATEMENTS_H
#define APB_LIB_FRONTEND_STATEMENTS_H

#include "clang/AST/Stmt.h"

namespace apb {

/// Stops at the first statement that passes \p Test. \p Root may be null.
inline bool anyStatement(const clang::Stmt *Root,
                         llvm::function_ref<bool(const clang::Stmt &)> Test) {
  llvm::SmallVector<const clang::Stmt *> Pending = {Root};
  while (!Pending.empty())
    if (const clang::Stmt *S = Pending.pop_back_val()) {
      if (Test(*S))
        return true;
      size_t First = Pending.size();
      llvm::append_range(Pending, S->children());
      std::reverse(Pending.begin() + First, Pending.end());
    }
  return false;
}

inline void
forEachStatement(const clang::Stmt *Root,
                 llvm::function_ref<void(const clang::Stmt &)> Visit) {
  anyStatement(Root, [&](const clang::Stmt &S) {
    Visit(S);
    return false;
  });
}

} // namespace apb

#endif
