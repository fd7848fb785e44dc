#include "LoopScope.h"
#include "SourceTypes.h"
#include "apb/Frontend/LoopSyntax.h"
#include "apb/Frontend/Statements.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace apb {

ScopeReader::ScopeReader(const FunctionDecl &Function)
    : Context(Function.getASTContext()) {
  auto Count = [&](const Decl *D) {
    if (const auto *Named = dyn_cast<NamedDecl>(D);
        Named && Named->getIdentifier())
      ++Declarations[Named->getName()];
  };
  // A lambda sees the names of the function around it.
  const FunctionDecl *Outermost = &Function;
  while (const auto *Outer = dyn_cast_or_null<FunctionDecl>(
             Outermost->getParentFunctionOrMethod()))
    Outermost = Outer;
  llvm::for_each(Outermost->parameters(), Count);
  forEachStatement(Outermost->getBody(), [&](const Stmt &S) {
    if (const auto *Lambda = dyn_cast<LambdaExpr>(&S)) {
      llvm::for_each(Lambda->getCallOperator()->parameters(), Count);
      for (const LambdaCapture &Capture : Lambda->captures())
        if (Lambda->isInitCapture(&Capture))
          Count(Capture.getCapturedVar());
    }
    if (const auto *Declaration = dyn_cast<DeclStmt>(&S))
      for (const Decl *D : Declaration->decls()) {
        Count(D);
        if (const auto *Bindings = dyn_cast<DecompositionDecl>(D))
          llvm::for_each(Bindings->bindings(), Count);
        if (const auto *Enumeration = dyn_cast<EnumDecl>(D))
          llvm::for_each(Enumeration->enumerators(), Count);
      }
  });
}

/// Clang folds a constant pointer or reference to the variable that it names.
static bool mayHideGlobal(const Stmt &S) {
  if (const Expr *Default = defaultBehind(S))
    return findGlobalUse(Default);
  const auto *Name = dyn_cast<DeclRefExpr>(&S);
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  if (!Variable)
    return isa<SubstNonTypeTemplateParmExpr, ConstantExpr>(S) &&
           (cast<Expr>(S).isGLValue() ||
            !cast<Expr>(S).getType()->isArithmeticType());
  const ASTContext &Context = Variable->getASTContext();
  QualType Type = Context.getBaseElementType(Variable->getType());
  const VarDecl *Initialized = Variable->getInitializingDeclaration();
  return (Type->isReferenceType() ||
          (Type.isConstQualified() && !Type->isArithmeticType())) &&
         !isa<ParmVarDecl>(Variable) && Initialized && Initialized->getInit() &&
         !Initialized->getInit()->isValueDependent() &&
         Initialized->getInit()->isConstantInitializer(
             const_cast<ASTContext &>(Context), Type->isReferenceType());
}

LoopScope ScopeReader::read(const Stmt &Loop, bool WithInitializer) const {
  LoopScope Scope;
  llvm::DenseSet<const Stmt *> Converted, Assigned;
  bool ChangesLookup = false;
  SmallVector<const VarDecl *> Lengths;
  forEachStatement(&Loop, [&](const Stmt &S) {
    Scope.UsesThis |= isa<CXXThisExpr>(S);
    Scope.HidesGlobals |= mayHideGlobal(S);
    if (const auto *Member = dyn_cast<MemberExpr>(&S))
      Scope.SelectsFromTemporary |=
          !Member->isArrow() && !Member->getBase()->isLValue();
    if (const Expr *Target = assignedBy(S))
      Assigned.insert(Target);
    if (const auto *Declaration = dyn_cast<DeclStmt>(&S))
      for (const Decl *D : Declaration->decls()) {
        Scope.Inner.insert(D->getCanonicalDecl());
        ChangesLookup |= !isa<VarDecl>(D) && Context.getLangOpts().CPlusPlus;
      }
    if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&S);
        Cast && Cast->getType()->isPointerType() && Cast->isPRValue())
      Converted.insert(Cast->getSubExpr()->IgnoreParens());
    const auto *Name = dyn_cast<DeclRefExpr>(&S);
    const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    if (!Variable || !Variable->getIdentifier() ||
        isa<VarTemplateSpecializationDecl>(Variable))
      return;
    auto [Entry, IsNew] =
        Scope.Visible.try_emplace(Variable->getCanonicalDecl());
    Entry->second.AsPointer &=
        Converted.contains(Name) && !Name->hasQualifier();
    Entry->second.IsAssigned |= Assigned.contains(Name);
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
  const auto *For = dyn_cast<ForStmt>(&Loop);
  if (const auto *Init = For && WithInitializer
                             ? dyn_cast_or_null<DeclStmt>(For->getInit())
                             : nullptr)
    for (const Decl *D : Init->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(D))
        Scope.Visible[Variable] = {Variable->getName().str(), Variable, true};
  Scope.Visible.remove_if([&](const auto &Entry) {
    return (Scope.Inner.contains(Entry.first) &&
            !Entry.second.FromInitializer) ||
           (ChangesLookup && !Entry.first->isLocalVarDeclOrParm());
  });
  return Scope;
}

std::optional<std::vector<unsigned>>
findAssignments(const Stmt &Loop, llvm::function_ref<bool(const Expr &)> Target,
                const ASTContext &Context) {
  std::vector<unsigned> Offsets;
  llvm::DenseSet<const Stmt *> Statements;
  bool Fails = anyStatement(&Loop, [&](const Stmt &S) {
    const auto *Binary = dyn_cast<BinaryOperator>(&S);
    if (const auto *If = dyn_cast<IfStmt>(&S))
      Statements.insert_range(std::array{If->getThen(), If->getElse()});
    else if (isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(S))
      Statements.insert(bodyOf(S));
    else if (isa<CompoundStmt, SwitchCase>(S) ||
             (Statements.contains(&S) &&
              (isa<ExprWithCleanups>(S) || (Binary && Binary->isCommaOp()))))
      Statements.insert_range(S.children());
    const Expr *Assigned = assignedBy(S);
    if (!Assigned || !Target(*Assigned))
      return false;
    Offsets.push_back(
        Context.getSourceManager().getFileOffset(S.getBeginLoc()));
    return !Statements.contains(&S) || !S.getBeginLoc().isFileID();
  });
  return Fails ? std::nullopt : std::optional(Offsets);
}

} // namespace apb
