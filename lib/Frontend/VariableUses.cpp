#include "VariableUses.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace apb {

static StringRef calleeName(const Expr &E) {
  const auto *Call = dyn_cast<CallExpr>(&E);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  return Callee && Callee->getIdentifier() && Callee->isExternC()
             ? Callee->getName()
             : "";
}

/// Whether nothing else points to what \p E does.
static bool isFresh(const Expr &E) {
  const Expr &Bare = *E.IgnoreParenCasts();
  const auto *New = dyn_cast<CXXNewExpr>(&Bare);
  return (New &&
          New->getOperatorNew()->isReplaceableGlobalAllocationFunction()) ||
         llvm::is_contained({"malloc", "calloc"}, calleeName(Bare)) ||
         isa<IntegerLiteral, GNUNullExpr, CXXNullPtrLiteralExpr>(Bare);
}

class VariableUses::Collector : public DynamicRecursiveASTVisitor {
public:
  explicit Collector(VariableUses &Out) : Out(Out) {
    ShouldVisitTemplateInstantiations = ShouldVisitImplicitCode = true;
  }

  bool TraverseDecl(Decl *D) override {
    return (D && Out.Sources.isInSystemHeader(D->getLocation())) ||
           DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  /// Allocating, testing and freeing a pointer show nothing of its memory.
  bool VisitStmt(Stmt *S) override {
    const auto *E = dyn_cast<Expr>(S);
    const auto *Unary = dyn_cast<UnaryOperator>(S);
    const auto *Binary = dyn_cast<BinaryOperator>(S);
    if (const auto *Block = dyn_cast<CompoundStmt>(S)) {
      for (const Stmt *Part : Block->body())
        if (const auto *Assign = dyn_cast<BinaryOperator>(Part);
            Assign && Assign->getOpcode() == BO_Assign &&
            isFresh(*Assign->getRHS()) && !Values.contains(Block))
          ignorePointer(Assign->getLHS());
    } else if (const auto *Braced = dyn_cast<StmtExpr>(S)) {
      Values.insert(Braced->getSubStmt());
    } else if (const auto *Delete = dyn_cast<CXXDeleteExpr>(S)) {
      ignorePointer(Delete->getArgument());
    } else if (E && calleeName(*E) == "free" &&
               cast<CallExpr>(E)->getNumArgs() == 1) {
      ignorePointer(cast<CallExpr>(E)->getArg(0));
    } else if (Unary && Unary->getOpcode() == UO_LNot) {
      ignorePointer(Unary->getSubExpr());
    } else if (Binary && Binary->isEqualityOp()) {
      ignorePointer(Binary->getLHS());
    }
    return true;
  }

  bool VisitDeclRefExpr(DeclRefExpr *Name) override {
    const ValueDecl &Used = *Name->getDecl();
    if (Ignored.contains(Name) || Name->isNonOdrUse() == NOUR_Unevaluated ||
        Used.getType()->isArithmeticType())
      return true;
    SourceLocation At = Out.Sources.getExpansionLoc(Name->getLocation());
    if (At.isInvalid())
      return true;
    SourceRange &Extent =
        Out.Extents.try_emplace(Used.getCanonicalDecl(), At).first->second;
    if (Out.Sources.isBeforeInTranslationUnit(At, Extent.getBegin()))
      Extent.setBegin(At);
    if (Out.Sources.isBeforeInTranslationUnit(Extent.getEnd(), At))
      Extent.setEnd(At);
    return true;
  }

private:
  void ignorePointer(const Expr *E) {
    E = E->IgnoreParenCasts();
    if (E->getType()->isPointerType())
      Ignored.insert(E);
  }

  VariableUses &Out;
  llvm::DenseSet<const Stmt *> Ignored, Values;
};

VariableUses::VariableUses(ASTContext &Context)
    : Sources(Context.getSourceManager()) {
  Collector(*this).TraverseAST(Context);
}

bool VariableUses::isConfinedTo(const VarDecl &Variable,
                                const Stmt &Loop) const {
  auto Extent = Extents.find(Variable.getCanonicalDecl());
  const VarDecl &Latest = *Variable.getMostRecentDecl();
  if (Extent == Extents.end() || Variable.getType()->isReferenceType() ||
      (Variable.hasLinkage() && Variable.isExternallyVisible()) ||
      llvm::any_of(Latest.attrs(), [](const Attr *A) {
        return !isa<AlignedAttr, UnusedAttr>(A);
      }))
    return false;
  if (Variable.getType()->isPointerType() &&
      (!Variable.hasLocalStorage() || isa<ParmVarDecl>(Variable) ||
       (Variable.hasInit() && !isFresh(*Variable.getInit()))))
    return false;
  // A returned variable may be the caller's own.
  return !Variable.isNRVOVariable() &&
         !Sources.isBeforeInTranslationUnit(
             Extent->second.getBegin(),
             Sources.getExpansionLoc(Loop.getBeginLoc())) &&
         !Sources.isBeforeInTranslationUnit(
             Sources.getExpansionRange(Loop.getEndLoc()).getEnd(),
             Extent->second.getEnd());
}

bool VariableUses::isUsedBefore(const FunctionDecl &Function,
                                SourceLocation At) const {
  auto Extent = Extents.find(Function.getCanonicalDecl());
  return Extent != Extents.end() &&
         Sources.isBeforeInTranslationUnit(Extent->second.getBegin(), At);
}

} // namespace apb
