#include "Syntax.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/ExprOpenMP.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace apb::check {

Place placeOf(SourceLocation Where, const ASTContext &Context) {
  PresumedLoc Found = Context.getSourceManager().getPresumedLoc(Where);
  return Found.isValid()
             ? Place{Found.getFilename(), Found.getLine(), Found.getColumn()}
             : Place();
}

static const VarDecl *rootOf(const Expr *E, bool ThroughPointers) {
  E = E->IgnoreParenImpCasts();
  const Expr *Base = nullptr;
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    Base = Element->getBase();
  else if (const auto *Section = dyn_cast<ArraySectionExpr>(E))
    Base = Section->getBase();
  else if (const auto *Member = dyn_cast<MemberExpr>(E))
    Base = Member->getBase();
  if (Base)
    return ThroughPointers ||
                   !Base->IgnoreParenImpCasts()->getType()->isPointerType()
               ? rootOf(Base, ThroughPointers)
               : nullptr;
  const auto *Name = dyn_cast<DeclRefExpr>(E);
  const auto *Found = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  return Found ? Found->getCanonicalDecl() : nullptr;
}

const VarDecl *rootOf(const Expr *E) {
  return rootOf(E, /*ThroughPointers=*/false);
}

void walk(const Stmt *S, llvm::function_ref<void(const Stmt &)> Visit) {
  if (!S)
    return;
  Visit(*S);
  if (const auto *Region = dyn_cast<CapturedStmt>(S))
    return walk(Region->getCapturedStmt(), Visit);
  for (const Stmt *Part : S->children())
    walk(Part, Visit);
}

/// What \p S assigns, or null.
static const Expr *targetOf(const Stmt &S) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(&S);
      Binary && Binary->isAssignmentOp())
    return Binary->getLHS();
  if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(&S);
      Call && Call->isAssignmentOp())
    return Call->getArg(0);
  const auto *Unary = dyn_cast<UnaryOperator>(&S);
  return Unary && Unary->isIncrementDecrementOp() ? Unary->getSubExpr()
                                                  : nullptr;
}

bool assigns(const Stmt *Body, const VarDecl &Wanted) {
  bool Found = false;
  walk(Body, [&](const Stmt &S) {
    const Expr *Target = targetOf(S);
    Found |= Target && rootOf(Target) == &Wanted;
  });
  return Found;
}

static unsigned countUses(const Stmt *Body, const VarDecl &Wanted) {
  unsigned Count = 0;
  walk(Body, [&](const Stmt &S) {
    Count += isa<DeclRefExpr>(S) && rootOf(cast<Expr>(&S)) == &Wanted ? 1 : 0;
  });
  return Count;
}

bool onlyAssigns(const Stmt *Body, const VarDecl &Wanted) {
  llvm::DenseSet<const Stmt *> Assignments, Operands;
  walk(Body, [&](const Stmt &S) {
    if (const Expr *Target = targetOf(S); Target && rootOf(Target) == &Wanted)
      Assignments.insert(&S);
    if (isa<Expr>(S))
      Operands.insert_range(S.children());
  });
  return Assignments.size() == countUses(Body, Wanted) &&
         none_of(Assignments,
                 [&](const Stmt *S) { return Operands.contains(S); });
}

static Update updateNamed(StringRef Name) {
  return llvm::StringSwitch<Update>(Name)
      .Cases({"+", "-"}, Update::Sum)
      .Case("*", Update::Product)
      .Cases({"&", "&&"}, Update::And)
      .Cases({"|", "||"}, Update::Or)
      .Case("^", Update::Xor)
      .Cases({"min", "fmin", "fminf", "fminl"}, Update::Min)
      .Cases({"max", "fmax", "fmaxf", "fmaxl"}, Update::Max)
      .Default(Update::None);
}

namespace {
/// Recognizes the updates of one variable.
struct Updates {
  const ASTContext &Context;
  const VarDecl &Reduced;

  bool isReduced(const Expr *E) const {
    return E && rootOf(E, /*ThroughPointers=*/true) == &Reduced;
  }

  bool areSame(const Expr *A, const Expr *B) const {
    llvm::FoldingSetNodeID First, Second;
    A->IgnoreParenImpCasts()->Profile(First, Context, /*Canonical=*/true);
    B->IgnoreParenImpCasts()->Profile(Second, Context, /*Canonical=*/true);
    return First == Second;
  }

  /// \p Target becomes \p Taken if \p Test holds, and else \p Other.
  Update choice(const Expr *Test, const Expr *Target, const Expr *Taken,
                const Expr *Other) const {
    const auto *Compare = dyn_cast<BinaryOperator>(Test->IgnoreParenImpCasts());
    if (!Compare || !Compare->isRelationalOp() ||
        (!areSame(Target, Taken) && !areSame(Target, Other)))
      return Update::None;
    bool LeftIsGreater =
        Compare->getOpcode() == BO_GT || Compare->getOpcode() == BO_GE;
    if (areSame(Compare->getLHS(), Taken) && areSame(Compare->getRHS(), Other))
      return LeftIsGreater ? Update::Max : Update::Min;
    if (areSame(Compare->getRHS(), Taken) && areSame(Compare->getLHS(), Other))
      return LeftIsGreater ? Update::Min : Update::Max;
    return Update::None;
  }

  Update formula(const Expr *Target, const Expr *Value) const {
    Value = Value->IgnoreImplicit()->IgnoreParenImpCasts();
    if (const auto *Choice = dyn_cast<ConditionalOperator>(Value))
      return choice(Choice->getCond(), Target, Choice->getTrueExpr(),
                    Choice->getFalseExpr());
    if (const auto *Call = dyn_cast<CallExpr>(Value))
      return Call->getDirectCallee() &&
                     Call->getDirectCallee()->getIdentifier() &&
                     Call->getNumArgs() == 2 &&
                     (areSame(Call->getArg(0), Target) ||
                      areSame(Call->getArg(1), Target))
                 ? updateNamed(Call->getDirectCallee()->getName())
                 : Update::None;
    const auto *Binary = dyn_cast<BinaryOperator>(Value);
    if (!Binary)
      return Update::None;
    Update Own = updateNamed(Binary->getOpcodeStr());
    auto Has = [&](const Expr *Side) {
      return areSame(Side, Target) || formula(Target, Side) == Own;
    };
    return Has(Binary->getLHS()) || Has(Binary->getRHS()) ? Own : Update::None;
  }

  Update of(const Stmt &S) const {
    if (const auto *If = dyn_cast<IfStmt>(&S)) {
      const auto *Then =
          dyn_cast<BinaryOperator>(If->getThen()->IgnoreContainers());
      return Then && Then->getOpcode() == BO_Assign &&
                     isReduced(Then->getLHS()) && If->getCond()
                 ? choice(If->getCond(), Then->getLHS(), Then->getRHS(),
                          Then->getLHS())
                 : Update::None;
    }
    if (!isReduced(targetOf(S)) || isa<CXXOperatorCallExpr>(S))
      return Update::None;
    const auto *Binary = dyn_cast<BinaryOperator>(&S);
    if (!Binary)
      return Update::Sum;
    if (!Binary->isCompoundAssignmentOp())
      return formula(Binary->getLHS(), Binary->getRHS());
    if (areSame(Binary->getLHS(), Binary->getRHS()))
      return Update::None;
    return Binary->getOpcode() == BO_MulAssign &&
                   Binary->getRHS()->isKnownToHaveBooleanValue()
               ? Update::And
               : updateNamed(Binary->getOpcodeStr().drop_back());
  }
};
} // namespace

/// Some operators agree on truth values, which is what \p Used works on.
static bool agree(Update Declared, Update Used) {
  return Declared == Used ||
         (Used == Update::Or &&
          (Declared == Update::Max || Declared == Update::Sum)) ||
         (Used == Update::And &&
          (Declared == Update::Min || Declared == Update::Product));
}

static bool isInEachIteration(const OMPExecutableDirective &D, const Stmt &S) {
  const auto *Loop = isa<OMPLoopDirective>(D)
                         ? dyn_cast<ForStmt>(D.getInnermostCapturedStmt()
                                                 ->getCapturedStmt()
                                                 ->IgnoreContainers())
                         : nullptr;
  return Loop && (Loop->getBody() == &S ||
                  (isa<CompoundStmt>(Loop->getBody()) &&
                   is_contained(Loop->getBody()->children(), &S)));
}

std::vector<WrongOperator> findWrongOperators(const OMPExecutableDirective &D,
                                              const ASTContext &Context) {
  std::vector<WrongOperator> Found;
  for (const auto *Clause : D.getClausesOfKind<OMPReductionClause>()) {
    std::string Name = Clause->getNameInfo().getAsString();
    Name.erase(0, Name.starts_with("operator") ? 8 : 0);
    Update Declared = updateNamed(Name);
    for (auto [Item, Combiner] :
         zip(Clause->varlist(), Clause->reduction_ops())) {
      const VarDecl *Reduced = rootOf(Item, /*ThroughPointers=*/true);
      // A call combines a user-defined reduction.
      if (!Reduced || Declared == Update::None || !Combiner ||
          isa<CallExpr>(Combiner->IgnoreImplicit()))
        continue;
      Updates Own{Context, *Reduced};
      std::optional<WrongOperator> Wrong;
      bool IsExcused = false;
      bool IsNeverRead = onlyAssigns(D.getAssociatedStmt(), *Reduced);
      walk(D.getAssociatedStmt(), [&](const Stmt &S) {
        Update Used = Own.of(S);
        const auto *Assignment = dyn_cast<BinaryOperator>(&S);
        const Expr *Value = Assignment &&
                                    Assignment->getOpcode() == BO_Assign &&
                                    Own.isReduced(Assignment->getLHS())
                                ? Assignment->getRHS()->IgnoreParenImpCasts()
                                : nullptr;
        bool Overwrites = Value && countUses(Value, *Reduced) == 0;
        // A thread may compute its part in any way, once it has set it.
        IsExcused |=
            agree(Declared, Used) || (Overwrites && !isa<OMPLoopDirective>(D));
        const auto *Top = dyn_cast_or_null<BinaryOperator>(Value);
        std::string Operator = Used == Update::None ? ""
                               : Top && Top->isLogicalOp()
                                   ? Top->getOpcodeStr().str()
                                   : spell(Used).str();
        if (Overwrites && IsNeverRead && Declared == Update::Sum &&
            Reduced->getType()->isArithmeticType() && isInEachIteration(D, S))
          Operator = "=";
        if (!Operator.empty() && !Wrong)
          Wrong = {Reduced->getNameAsString(), Name, Operator,
                   placeOf(S.getBeginLoc(), Context)};
      });
      if (Wrong && !IsExcused)
        Found.push_back(std::move(*Wrong));
    }
  }
  return Found;
}

} // namespace apb::check
