// What a loop's names mean, as far as that decides whether its statements can
// move and its variables be renamed.

#ifndef APB_LIB_FRONTEND_LOOPNAMES_H
#define APB_LIB_FRONTEND_LOOPNAMES_H

#include "clang/AST/ASTContext.h"
#include "clang/AST/Stmt.h"

namespace apb {

struct LoopNames {
  /// Whether a name that it declares means something else elsewhere in it.
  bool AreAmbiguous = false;
  /// Whether a type or a closure depends on a variable that is not a constant
  /// from outside.
  bool HideVariables = false;
  /// Whether a macro may do more with an argument than put it in an expression.
  bool AreRespelled = false;
};

LoopNames readNames(const clang::Stmt &Loop, const clang::VarDecl *Index,
                    const clang::ASTContext &Context);

} // namespace apb

#endif
