// Where a translation unit uses each of its arrays, structs and pointers.

#ifndef APB_LIB_FRONTEND_VARIABLEUSES_H
#define APB_LIB_FRONTEND_VARIABLEUSES_H

#include "clang/AST/ASTContext.h"
#include "clang/AST/Stmt.h"

namespace apb {

class VariableUses {
public:
  explicit VariableUses(clang::ASTContext &Context);

  /// Whether only \p Loop can read \p Variable or, if that is a pointer, what
  /// it points to.
  bool isConfinedTo(const clang::VarDecl &Variable,
                    const clang::Stmt &Loop) const;

  /// Whether anything before \p At names \p Function.
  bool isUsedBefore(const clang::FunctionDecl &Function,
                    clang::SourceLocation At) const;

private:
  class Collector;
  const clang::SourceManager &Sources;
  /// By canonical declaration: its first and last use.
  llvm::DenseMap<const clang::Decl *, clang::SourceRange> Extents;
};

} // namespace apb

#endif
