// The variables that a loop uses, and how they are spelled just before it.

#ifndef APB_LIB_FRONTEND_LOOPSCOPE_H
#define APB_LIB_FRONTEND_LOOPSCOPE_H

#include "clang/AST/ASTContext.h"
#include "clang/AST/Stmt.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"

namespace apb {

struct LoopScope {
  struct Use {
    std::string Name;
    /// The declaration in scope, whose type may say less than a later one's.
    const clang::VarDecl *Seen = nullptr;
  };
  /// By canonical declaration, in order of first use.
  llvm::MapVector<const clang::VarDecl *, Use> Visible;
  llvm::DenseSet<const clang::Decl *> Inner;
  bool UsesThis = false;
};

class ScopeReader {
public:
  explicit ScopeReader(const clang::FunctionDecl &Function);
  LoopScope read(const clang::ForStmt &Loop) const;

private:
  const clang::ASTContext &Context;
  /// How often the function declares each name.
  llvm::StringMap<unsigned> Declarations;
};

} // namespace apb

#endif
