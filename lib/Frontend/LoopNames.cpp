#include "LoopNames.h"
#include "apb/Frontend/Statements.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace apb {

namespace {
class NameReader : public ConstDynamicRecursiveASTVisitor {
public:
  NameReader(const Stmt &Loop, const ASTContext &Context)
      : Sources(Context.getSourceManager()) {
    forEachStatement(&Loop, [&](const Stmt &S) {
      Plain.insert(&S);
      Result.HideVariables |= isa<LambdaExpr, BlockExpr, StmtExpr>(S);
      if (const auto *List = dyn_cast<DeclStmt>(&S))
        for (const Decl *D : List->decls()) {
          const auto *Variable = dyn_cast<VarDecl>(D);
          Result.HideVariables |= !Variable || isa<DecompositionDecl>(D) ||
                                  Variable->getType()->isVariablyModifiedType();
          if (Variable)
            Declared.insert(Variable);
        }
    });
  }

  bool VisitDeclRefExpr(const DeclRefExpr *Name) override {
    const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
    noteSpelling(Name->getLocation());
    Result.HideVariables |= Variable && Variable->hasLocalStorage() &&
                            !Plain.contains(Name) &&
                            (Declared.contains(Variable) ||
                             !Variable->getType().isConstQualified());
    if (!Declared.contains(Variable))
      Outer.insert(Name->getDecl()->getNameAsString());
    return true;
  }

  bool VisitMemberExpr(const MemberExpr *Member) override {
    noteSpelling(Member->getMemberLoc());
    Result.AreRespelled |= Sources.isMacroArgExpansion(Member->getMemberLoc());
    if (Member->isImplicitAccess())
      Outer.insert(Member->getMemberDecl()->getNameAsString());
    return true;
  }

  bool VisitStmt(const Stmt *S) override {
    Result.AreRespelled |= isa<DesignatedInitExpr, OffsetOfExpr>(S);
    if (isa<StringLiteral>(S))
      noteSpelling(S->getBeginLoc());
    return true;
  }

  bool VisitTypeLoc(TypeLoc Written) override {
    if (!Written.getAs<TypedefTypeLoc>() && !Written.getAs<TagTypeLoc>() &&
        !Written.getAs<UsingTypeLoc>() &&
        !Written.getAs<SubstTemplateTypeParmTypeLoc>())
      return true;
    noteSpelling(Written.getEndLoc());
    Outer.insert(Written.getType().getAsString());
    return true;
  }

  LoopNames Result;
  llvm::DenseSet<const VarDecl *> Declared;
  llvm::StringSet<> Outer;

private:
  /// The preprocessor keeps what it pastes or quotes in a buffer of its own.
  void noteSpelling(SourceLocation At) {
    Result.AreRespelled |= At.isMacroID() && Sources.isWrittenInScratchSpace(
                                                 Sources.getSpellingLoc(At));
  }

  const SourceManager &Sources;
  llvm::DenseSet<const Stmt *> Plain;
};
} // namespace

LoopNames readNames(const Stmt &Loop, const VarDecl *Index,
                    const ASTContext &Context) {
  NameReader Reader(Loop, Context);
  Reader.TraverseStmt(&Loop);
  Reader.Result.AreAmbiguous =
      llvm::any_of(Reader.Declared, [&](const VarDecl *Variable) {
        return Reader.Outer.contains(Variable->getNameAsString()) ||
               (Index && Variable != Index &&
                Variable->getDeclName() == Index->getDeclName());
      });
  return Reader.Result;
}

} // namespace apb
