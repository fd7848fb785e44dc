#include "Paths.h"
#include "apb/Frontend/Statements.h"

using namespace clang;

namespace apb::tasks {

bool contains(const Stmt *Whole, const Stmt &Part) {
  return anyStatement(Whole, [&](const Stmt &S) { return &S == &Part; });
}

static bool hasJump(const Stmt *S, bool InLoop, bool InSwitch) {
  if (!S || isa<Syntax>(S))
    return false;
  if (isa<ReturnStmt>(S) || (isa<ContinueStmt>(S) && !InLoop) ||
      (isa<BreakStmt>(S) && !InLoop && !InSwitch) ||
      (isa<SwitchCase>(S) && !InSwitch))
    return true;
  return llvm::any_of(S->children(), [&](const Stmt *Part) {
    return hasJump(Part, InLoop || isLoop(*S), InSwitch || isa<SwitchStmt>(S));
  });
}

bool hasJump(const Stmt *S) { return hasJump(S, false, false); }

static bool alwaysReturns(const Stmt *S) {
  const auto *Block = dyn_cast<CompoundStmt>(S);
  return Block ? !Block->body_empty() && alwaysReturns(Block->body_back())
               : isa<ReturnStmt>(S);
}

static bool isPlain(const IfStmt &If) {
  return If.getCond() && !If.getInit() && !If.getConditionVariable();
}

static bool follow(ArrayRef<const Stmt *> Statements, const Stmt &Target,
                   std::vector<Condition> &Result);

/// \p S contains \p Target.
static bool enter(const Stmt &S, const Stmt &Target,
                  std::vector<Condition> &Result) {
  if (&S == &Target)
    return true;
  if (const auto *Block = dyn_cast<CompoundStmt>(&S))
    return follow(ArrayRef<const Stmt *>(Block->body_begin(), Block->size()),
                  Target, Result);
  const Stmt *Part = *llvm::find_if(
      S.children(), [&](const Stmt *Child) { return contains(Child, Target); });
  if (const auto *If = dyn_cast<IfStmt>(&S)) {
    if (!isPlain(*If))
      return false;
    if (Part != If->getCond())
      Result.push_back({If->getCond(), Part == If->getThen()});
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(&S);
             Choice && Part != Choice->getCond()) {
    Result.push_back({Choice->getCond(), Part == Choice->getTrueExpr()});
  } else if (const auto *Logic = dyn_cast<BinaryOperator>(&S);
             Logic && Logic->isLogicalOp() && Part == Logic->getRHS()) {
    Result.push_back({Logic->getLHS(), Logic->getOpcode() == BO_LAnd});
  } else if (!isa<Syntax, DeclStmt, ReturnStmt>(S)) {
    return false;
  }
  return enter(*Part, Target, Result);
}

static bool follow(ArrayRef<const Stmt *> Statements, const Stmt &Target,
                   std::vector<Condition> &Result) {
  for (const Stmt *Next : Statements) {
    if (contains(Next, Target))
      return enter(*Next, Target, Result);
    while (hasJump(Next)) {
      const auto *If = dyn_cast<IfStmt>(Next);
      if (!If || !isPlain(*If) || !alwaysReturns(If->getThen()))
        return false;
      Result.push_back({If->getCond(), false});
      Next = If->getElse();
    }
  }
  return false;
}

std::optional<std::vector<Condition>>
conditionsFor(ArrayRef<const Stmt *> Statements, const Stmt &Target) {
  std::vector<Condition> Result;
  return follow(Statements, Target, Result) ? std::optional(Result)
                                            : std::nullopt;
}

static std::optional<std::string> spell(const Unit &Code, Condition Own) {
  const Syntax *Test = Own.Test->IgnoreParenImpCasts();
  if (Test->getExprLoc().isMacroID())
    Test = Own.Test->IgnoreImpCasts();
  const auto *Not = dyn_cast<UnaryOperator>(Test);
  if (Not && Not->getOpcode() == UO_LNot && !Own.Holds &&
      Not->getExprLoc().isFileID())
    return spell(Code, {Not->getSubExpr(), true});
  std::optional<TextRange> Range = Code.rangeOf(*Test);
  if (!Range)
    return std::nullopt;
  std::string Text = Code.textOf(*Range);
  const auto *Binary = dyn_cast<BinaryOperator>(Test);
  if (!Own.Holds && Binary && Binary->isEqualityOp() &&
      Binary->getOperatorLoc().isFileID())
    if (char &First =
            Text[Code.offsetOf(Binary->getOperatorLoc()) - Range->Begin];
        First == '=' || First == '!') {
      First = First == '=' ? '!' : '=';
      return Text;
    }
  bool BindsLoosely = isa<ConditionalOperator>(Test) ||
                      (Binary && (!Own.Holds || !Binary->isComparisonOp()));
  return (Own.Holds ? "" : "!") + (BindsLoosely ? "(" + Text + ")" : Text);
}

std::optional<std::vector<std::string>> spell(const Unit &Code,
                                              ArrayRef<Condition> Conditions) {
  std::vector<std::string> Result;
  for (const Condition &Next : Conditions) {
    std::optional<std::string> Text = spell(Code, Next);
    if (!Text)
      return std::nullopt;
    Result.push_back(std::move(*Text));
  }
  return Result;
}

} // namespace apb::tasks
