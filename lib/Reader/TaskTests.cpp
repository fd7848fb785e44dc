// Gathers the conditions under which a task is made, and tells those that ask
// for enough work from those that may keep the result right.

#include "Pending.h"
#include "TaskClauses.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"

using namespace clang;

namespace apb::reader {

/// Whether \p Code computes with an address, and not with what lies there.
static bool usesAddress(const Expr &Code, ASTContext &Context) {
  const Expr *Bare = Code.IgnoreParenCasts();
  if (const auto *Binary = dyn_cast<BinaryOperator>(Bare);
      Binary && !Binary->getRHS()->getType()->isPointerType())
    return usesAddress(*Binary->getLHS(), Context) ||
           usesAddress(*Binary->getRHS(), Context);
  return (Bare->getType()->isPointerType() || Bare->getType()->isArrayType()) &&
         !Bare->isNullPointerConstant(Context, Expr::NPC_ValueDependentIsNull);
}

/// Whether a part of \p Test may keep the result right. Where a test of the
/// size is to be expected, as \p IsCutOff says, only one of addresses does.
static bool mayProtect(const Expr &Test, bool IsCutOff, ASTContext &Context) {
  const Expr *Bare = asWritten(Test).IgnoreParenImpCasts();
  if (const auto *Unary = dyn_cast<UnaryOperator>(Bare);
      Unary && Unary->getOpcode() == UO_LNot)
    return mayProtect(*Unary->getSubExpr(), IsCutOff, Context);
  const auto *Binary = dyn_cast<BinaryOperator>(Bare);
  if (Binary && Binary->isLogicalOp())
    return mayProtect(*Binary->getLHS(), IsCutOff, Context) ||
           mayProtect(*Binary->getRHS(), IsCutOff, Context);
  if (!Binary || !Binary->isComparisonOp())
    return !IsCutOff && !isa<CallExpr>(Bare) &&
           !Bare->getType()->isPointerType();
  if (usesAddress(*Binary->getLHS(), Context) &&
      usesAddress(*Binary->getRHS(), Context))
    return true;
  auto IsConstant = [&](const Expr *Side) {
    return !Side->isValueDependent() && Side->isEvaluatable(Context);
  };
  return !IsCutOff && !Binary->getLHS()->getType()->isPointerType() &&
         (Binary->isEqualityOp() ||
          !(IsConstant(Binary->getLHS()) || IsConstant(Binary->getRHS())));
}

namespace {

class Tests {
public:
  /// \p Test, or with \p Negate its opposite, is a condition of \p Owner.
  void add(const Outline &Function, const Scope &Owner, const Expr &Test,
           bool Negate, bool IsCutOff);
  /// Those of the constructs and the versioned `if`s from \p Inner outwards.
  void addAround(const Outline &Function, const Scope &Inner);
  void addBranch(const Outline &Function, const Scope &Branch, bool IsTaken,
                 bool IsCutOff) {
    if (Branch.Test)
      add(Function, Branch, *Branch.Test, isElse(Function, Branch) == IsTaken,
          IsCutOff);
  }

  std::vector<snapshot::Expression> Guards, CutOffs;
};

} // namespace

void Tests::add(const Outline &Function, const Scope &Owner, const Expr &Test,
                bool Negate, bool IsCutOff) {
  const Expr *Bare = asWritten(Test).IgnoreParenImpCasts();
  if (const auto *Unary = dyn_cast<UnaryOperator>(Bare);
      Unary && Unary->getOpcode() == UO_LNot)
    return add(Function, Owner, *Unary->getSubExpr(), !Negate, IsCutOff);
  const auto *Binary = dyn_cast<BinaryOperator>(Bare);
  if (Binary && Binary->getOpcode() == (Negate ? BO_LOr : BO_LAnd)) {
    add(Function, Owner, *Binary->getLHS(), Negate, IsCutOff);
    add(Function, Owner, *Binary->getRHS(), Negate, IsCutOff);
    return;
  }
  ASTContext &Context = Function.Owner->getASTContext();
  snapshot::Expression Next =
      Values(Function, Context).expression(*Bare, Owner, Owner.Begin);
  // Binary opcodes are listed from the tightest to the loosest.
  if (Negate || isa<AbstractConditionalOperator>(Bare) ||
      (Binary && Binary->getOpcode() > BO_LAnd))
    for (std::string *Text : {&Next.Text, &Next.Value})
      if (!Text->empty())
        *Text = (Negate ? "!(" : "(") + *Text + ")";
  auto &List = mayProtect(*Bare, IsCutOff, Context) ? Guards : CutOffs;
  if (!llvm::is_contained(List, Next))
    List.push_back(std::move(Next));
}

void Tests::addAround(const Outline &Function, const Scope &Inner) {
  for (const Scope *Around = &Inner; Around; Around = Around->Parent) {
    if (Around->Is == Scope::Kind::Version) {
      const auto &Choice = cast<IfStmt>(*Around->Code);
      add(Function, *Around, *Choice.getCond(), Around->TakesElse,
          /*IsCutOff=*/false);
    }
    if (!Around->Directive || Around->Directive->IsOnLoop)
      continue;
    for (const Expr *Test : Around->Directive->Conditions)
      add(Function, *Around, *Test, /*Negate=*/false,
          Around->Directive->has("task"));
    if (const Expr *Final = Around->Directive->Final)
      add(Function, *Around, *Final, /*Negate=*/true, /*IsCutOff=*/true);
  }
}

static snapshot::Expression conjunction(ArrayRef<snapshot::Expression> Parts) {
  snapshot::Expression Result;
  for (const snapshot::Expression &Part : Parts) {
    const char *And = Result.Text.empty() ? "" : " && ";
    Result.Text += And + Part.Text;
    Result.Value += And + Part.value();
  }
  if (Result.Value == Result.Text)
    Result.Value.clear();
  return Result;
}

void addTests(const Outline &Function, const Scope &Task, const Family *Copies,
              Digests &Code, snapshot::Task &Result) {
  Tests Found;
  if (Copies && Copies->Start) {
    const Scope &Place = *Copies->Start->use().Place;
    Found.addAround(*Copies->Entry, Place);
    for (const Scope *Around = &Place; Around; Around = Around->Parent)
      Found.addBranch(*Copies->Entry, *Around, /*IsTaken=*/true,
                      /*IsCutOff=*/false);
  }
  if (Copies)
    for (const CallSite &Site : Copies->Fallbacks)
      Found.addBranch(*Site.Caller, *Site.use().Place, /*IsTaken=*/false,
                      Site.Caller == &Function);
  // The other branch may be the same code with directives of its own.
  for (const Scope *Around = &Task; Around; Around = Around->Parent)
    if (const Scope *Else = elseOf(Function, *Around);
        Else && Code.areSame(*Around->Code, *Else->Code))
      Found.addBranch(Function, *Around, /*IsTaken=*/true, /*IsCutOff=*/false);
  Found.addAround(Function, Task);
  Result.Guard = conjunction(Found.Guards);
  Result.CutOff = conjunction(Found.CutOffs).Text;
}

} // namespace apb::reader
