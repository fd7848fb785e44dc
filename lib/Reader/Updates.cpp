#include "Updates.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace apb::reader {

/// Empty if updates with \p Operator cannot be reordered.
static StringRef combinerOf(StringRef Operator) {
  if (Operator == "-")
    return "+";
  return llvm::is_contained({"+", "*", "&", "|", "^", "&&", "||"}, Operator)
             ? Operator
             : "";
}

/// Whether \p Value combines \p Target with other operands by \p Combiner.
static bool combines(const Expr &Value, const Expr &Target, StringRef Combiner,
                     Digests &Known) {
  const auto *Binary = dyn_cast<BinaryOperator>(Value.IgnoreParenImpCasts());
  if (!Binary || combinerOf(Binary->getOpcodeStr()) != Combiner)
    return Known.areSame(Value, Target);
  return combines(*Binary->getLHS(), Target, Combiner, Known) ||
         (Binary->getOpcode() != BO_Sub &&
          combines(*Binary->getRHS(), Target, Combiner, Known));
}

/// "max" or "min" if \p Test choosing \p Chosen over \p Other is one.
static StringRef extremeOf(const Expr &Test, const Expr &Chosen,
                           const Expr &Other, Digests &Known) {
  const auto *Comparison = dyn_cast<BinaryOperator>(Test.IgnoreParenImpCasts());
  if (!Comparison || !Comparison->isRelationalOp())
    return "";
  const Expr *Larger = Comparison->getLHS();
  const Expr *Smaller = Comparison->getRHS();
  if (Comparison->getOpcodeStr().starts_with("<"))
    std::swap(Larger, Smaller);
  if (Known.areSame(*Larger, Chosen) && Known.areSame(*Smaller, Other))
    return "max";
  if (Known.areSame(*Smaller, Chosen) && Known.areSame(*Larger, Other))
    return "min";
  return "";
}

static std::optional<Update>
matchAssignment(const Expr &Target, const Expr &Whole, Digests &Known) {
  const Expr *Value = Whole.IgnoreParenImpCasts();
  auto IsTarget = [&](const Expr *Part) {
    return Known.areSame(*Part, Target);
  };
  if (const auto *Binary = dyn_cast<BinaryOperator>(Value)) {
    StringRef Combiner = combinerOf(Binary->getOpcodeStr());
    if (!Combiner.empty() && combines(*Value, Target, Combiner, Known))
      return Update{&Target, Combiner.str(), 2};
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(Value)) {
    StringRef Extreme = extremeOf(*Choice->getCond(), *Choice->getTrueExpr(),
                                  *Choice->getFalseExpr(), Known);
    if (!Extreme.empty() &&
        (IsTarget(Choice->getTrueExpr()) || IsTarget(Choice->getFalseExpr())))
      return Update{&Target, Extreme.str(), 3};
  } else if (const auto *Call = dyn_cast<CallExpr>(Value)) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    if (!Callee || !(Callee->getBuiltinID() || Callee->isInStdNamespace()) ||
        llvm::none_of(Call->arguments(), IsTarget))
      return std::nullopt;
    std::string Name = Callee->getNameAsString();
    StringRef Extreme = StringRef(Name).ltrim('f').rtrim("fl");
    if (Extreme == "max" || Extreme == "min")
      return Update{&Target, Extreme.str(), 2};
  }
  return std::nullopt;
}

static std::optional<Update> matchChoice(const IfStmt &Choice, Digests &Known) {
  const Stmt *Then = Choice.getThen();
  while (isa<CompoundStmt>(Then) && cast<CompoundStmt>(Then)->size() == 1)
    Then = cast<CompoundStmt>(Then)->body_front();
  const auto *Store = dyn_cast<BinaryOperator>(Then);
  if (Choice.getElse() || !Choice.getCond() || !Store ||
      Store->getOpcode() != BO_Assign)
    return std::nullopt;
  StringRef Extreme =
      extremeOf(*Choice.getCond(), *Store->getRHS(), *Store->getLHS(), Known);
  if (Extreme.empty())
    return std::nullopt;
  return Update{Store->getLHS(), Extreme.str(), 2};
}

std::optional<Update> matchUpdate(const Stmt &Code, Digests &Known) {
  if (const auto *Choice = dyn_cast<IfStmt>(&Code))
    return matchChoice(*Choice, Known);
  const Expr *Bare = cast<Expr>(Code).IgnoreParenImpCasts();
  if (const auto *Step = dyn_cast<UnaryOperator>(Bare);
      Step && Step->isIncrementDecrementOp())
    return Update{Step->getSubExpr(), "+", 1};
  const auto *Store = dyn_cast<BinaryOperator>(Bare);
  if (!Store || !Store->isAssignmentOp())
    return std::nullopt;
  if (Store->getOpcode() == BO_Assign)
    return matchAssignment(*Store->getLHS(), *Store->getRHS(), Known);
  StringRef Combiner = combinerOf(Store->getOpcodeStr().drop_back());
  if (Combiner.empty())
    return std::nullopt;
  return Update{Store->getLHS(), Combiner.str(), 1};
}

} // namespace apb::reader
