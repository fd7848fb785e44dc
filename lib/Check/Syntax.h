// Questions about the source that the marks need.

#ifndef APB_LIB_CHECK_SYNTAX_H
#define APB_LIB_CHECK_SYNTAX_H

#include "Model.h"
#include "clang/AST/StmtOpenMP.h"

namespace apb::check {

Place placeOf(clang::SourceLocation Where, const clang::ASTContext &Context);

/// The variable that \p E is, or is an element or a member of; or null.
const clang::VarDecl *rootOf(const clang::Expr *E);

/// Visits all of \p S, with the bodies of the directives in it.
void walk(const clang::Stmt *S,
          llvm::function_ref<void(const clang::Stmt &)> Visit);

/// Whether \p Body assigns \p Wanted, or a part of it, by name.
bool assigns(const clang::Stmt *Body, const clang::VarDecl &Wanted);

/// Whether it names \p Wanted for nothing else.
bool onlyAssigns(const clang::Stmt *Body, const clang::VarDecl &Wanted);

std::vector<WrongOperator>
findWrongOperators(const clang::OMPExecutableDirective &D,
                   const clang::ASTContext &Context);

} // namespace apb::check

#endif
