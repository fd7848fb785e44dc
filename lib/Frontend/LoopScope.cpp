#include "LoopScope.h"
#include "SourceTypes.h"
#include "Statements.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace apb {

ScopeReader::ScopeReader(const FunctionDecl &Function)
    : Context(Function.getASTContext()) {
  auto Count = [&](const Decl *D) {
    if (const auto *Named = dyn_cast<NamedDecl>(D);
        Named && Named->getIdentifier())
      ++Declarations[Named->getName()];
  };
  llvm::for_each(Function.parameters(), Count);
  forEachStatement(Function.getBody(), [&](const Stmt &S) {
    if (const auto *Declaration = dyn_cast<DeclStmt>(&S))
      for (const Decl *D : Declaration->decls()) {
        Count(D);
        if (const auto *Enumeration = dyn_cast<EnumDecl>(D))
          llvm::for_each(Enumeration->enumerators(), Count);
      }
  });
}

LoopScope ScopeReader::read(const ForStmt &Loop) const {
  LoopScope Scope;
  bool ChangesLookup = false;
  SmallVector<const VarDecl *> Lengths;
  forEachStatement(&Loop, [&](const Stmt &S) {
    Scope.UsesThis |= isa<CXXThisExpr>(S);
    if (const auto *Declaration = dyn_cast<DeclStmt>(&S))
      for (const Decl *D : Declaration->decls()) {
        Scope.Inner.insert(D->getCanonicalDecl());
        ChangesLookup |= !isa<VarDecl>(D) && Context.getLangOpts().CPlusPlus;
      }
    const auto *Name = dyn_cast<DeclRefExpr>(&S);
    const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    if (!Variable || !Variable->getIdentifier() ||
        isa<VarTemplateSpecializationDecl>(Variable))
      return;
    auto [Entry, IsNew] =
        Scope.Visible.try_emplace(Variable->getCanonicalDecl());
    if (!IsNew)
      return;
    Entry->second.Seen = Variable;
    llvm::raw_string_ostream Out(Entry->second.Name);
    Name->getQualifier().print(Out, Context.getPrintingPolicy());
    Out << Variable->getName();
    const ArrayType *Promised = promisedArray(*Variable);
    collectLengthVariables(Promised ? QualType(Promised, 0)
                                    : Variable->getType(),
                           Context, Lengths);
  });
  // The loop need not name these itself, so something else may hide them.
  for (const VarDecl *Variable : Lengths)
    if (Variable->hasLocalStorage() &&
        Declarations.lookup(Variable->getName()) == 1)
      Scope.Visible.insert({Variable, {Variable->getName().str(), Variable}});
  Scope.Visible.remove_if([&](const auto &Entry) {
    return Scope.Inner.contains(Entry.first) ||
           (ChangesLookup && !Entry.first->isLocalVarDeclOrParm());
  });
  return Scope;
}

} // namespace apb
