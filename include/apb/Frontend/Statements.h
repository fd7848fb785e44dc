// Walks a statement and all below it in source order. It does not recurse,
// because long expressions make deep trees.

#ifndef APB_FRONTEND_STATEMENTS_H
#define APB_FRONTEND_STATEMENTS_H

#include "clang/AST/Expr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/Stmt.h"
#include "llvm/ADT/DenseSet.h"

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

/// The default argument, member initializer or element that \p S stands for.
inline const clang::Expr *defaultBehind(const clang::Stmt &S) {
  if (const auto *Argument = llvm::dyn_cast<clang::CXXDefaultArgExpr>(&S))
    return Argument->getExpr();
  if (const auto *List = llvm::dyn_cast<clang::InitListExpr>(&S))
    return List->getArrayFiller();
  const auto *Initializer = llvm::dyn_cast<clang::CXXDefaultInitExpr>(&S);
  return Initializer ? Initializer->getExpr() : nullptr;
}

/// A global or static variable that \p Root uses, also through defaults; or
/// null.
inline const clang::VarDecl *findGlobalUse(const clang::Stmt *Root) {
  const clang::VarDecl *Found = nullptr;
  anyStatement(Root, [&](const clang::Stmt &S) {
    const auto *Name = llvm::dyn_cast<clang::DeclRefExpr>(&S);
    const auto *Member = llvm::dyn_cast<clang::MemberExpr>(&S);
    const auto *Variable = llvm::dyn_cast_or_null<clang::VarDecl>(
        Name     ? Name->getDecl()
        : Member ? Member->getMemberDecl()
                 : nullptr);
    bool IsFolded = Name && Name->isNonOdrUse() &&
                    Name->getDecl()->getType()->isArithmeticType();
    Found = Variable && Variable->hasGlobalStorage() && !IsFolded ? Variable
            : defaultBehind(S) ? findGlobalUse(defaultBehind(S))
                               : nullptr;
    return Found;
  });
  return Found;
}

/// What \p S assigns, increments or decrements, without parentheses; or null.
inline const clang::Expr *assignedBy(const clang::Stmt &S) {
  if (const auto *Binary = llvm::dyn_cast<clang::BinaryOperator>(&S))
    return Binary->isAssignmentOp() ? Binary->getLHS()->IgnoreParens()
                                    : nullptr;
  const auto *Unary = llvm::dyn_cast<clang::UnaryOperator>(&S);
  return Unary && Unary->isIncrementDecrementOp()
             ? Unary->getSubExpr()->IgnoreParens()
             : nullptr;
}

/// Whether \p Root uses \p Variable other than by its value, or as a constant.
inline bool isModifiedIn(const clang::Stmt &Root,
                         const clang::VarDecl &Variable) {
  llvm::DenseSet<const clang::Stmt *> Harmless;
  return anyStatement(&Root, [&](const clang::Stmt &S) {
    if (const auto *Cast = llvm::dyn_cast<clang::ImplicitCastExpr>(&S))
      if (Cast->getCastKind() == clang::CK_LValueToRValue ||
          Cast->getType().isConstQualified())
        Harmless.insert(Cast->getSubExpr()->IgnoreParens());
    const auto *Name = llvm::dyn_cast<clang::DeclRefExpr>(&S);
    return Name && !Harmless.contains(Name) &&
           !Name->getType().isConstQualified() &&
           Name->getDecl()->getCanonicalDecl() == Variable.getCanonicalDecl();
  });
}

} // namespace apb

#endif
