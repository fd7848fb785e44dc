#include "VariableUses.h"
#include "Construct.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include <map>

using namespace clang;

namespace apb::reader {

static std::string steppedVariable(const Expr &Step) {
  const Expr *Bare = Step.IgnoreUnlessSpelledInSource()->IgnoreParenCasts();
  if (const auto *Unary = dyn_cast<UnaryOperator>(Bare))
    return steppedVariable(*Unary->getSubExpr());
  if (const auto *Binary = dyn_cast<BinaryOperator>(Bare))
    return steppedVariable(*Binary->getLHS());
  if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(Bare))
    return steppedVariable(*Call->getArg(0));
  return variableName(*Bare);
}

std::string indexOf(const Stmt &Loop) {
  if (const auto *Range = dyn_cast<CXXForRangeStmt>(&Loop))
    return Range->getLoopVariable()->getName().str();
  const auto *For = dyn_cast<ForStmt>(&Loop);
  return For && For->getInc() ? steppedVariable(*For->getInc()) : "";
}

/// The variable whose own storage holds \p Object: `s` for `s.a[i]`.
static const Expr *storageOf(const Expr &Object) {
  const Expr *Bare = Object.IgnoreParens();
  if (const auto *Member = dyn_cast<MemberExpr>(Bare))
    if (!Member->isArrow())
      return storageOf(*Member->getBase());
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Bare)) {
    const Expr *Array = Element->getBase()->IgnoreParenImpCasts();
    if (Array->getType()->isArrayType())
      return storageOf(*Array);
  }
  return Bare;
}

namespace {

/// Parents are visited first, and mark the operands that they only read.
class UseCollector : public ConstDynamicRecursiveASTVisitor {
public:
  UseCollector(const Stmt &Loop, const PrivateNames &Nested)
      : Loop(Loop), Nested(Nested) {}

  bool TraverseStmt(const Stmt *Code) override {
    if (!Code)
      return true;
    if (isDirective(*Code))
      return TraverseStmt(associatedStatement(*Code));
    size_t Outer = Hidden.size();
    if (auto Found = Nested.find(Code); Found != Nested.end() && Code != &Loop)
      llvm::append_range(Hidden, Found->second);
    ConstDynamicRecursiveASTVisitor::TraverseStmt(Code);
    Hidden.resize(Outer);
    return true;
  }

  bool VisitValueDecl(const ValueDecl *Variable) override {
    Locals.insert(Variable);
    return true;
  }

  bool VisitImplicitCastExpr(const ImplicitCastExpr *Cast) override {
    if (Cast->getCastKind() == CK_LValueToRValue ||
        Cast->getType().isConstQualified())
      markRead(*Cast->getSubExpr());
    return true;
  }

  // In a template, operands of dependent types have no conversions yet.
  bool VisitBinaryOperator(const BinaryOperator *Binary) override {
    if (!Binary->isTypeDependent() || Binary->isShiftOp() ||
        Binary->isCommaOp())
      return true;
    markRead(*Binary->getRHS());
    if (!Binary->isAssignmentOp())
      markRead(*Binary->getLHS());
    return true;
  }

  bool VisitArraySubscriptExpr(const ArraySubscriptExpr *Element) override {
    if (!Element->isTypeDependent())
      return true;
    markRead(*Element->getRHS());
    if (Element->getLHS()->getType()->isPointerType())
      markRead(*Element->getLHS());
    return true;
  }

  bool VisitExpr(const Expr *Use) override {
    const auto *Reference = dyn_cast<DeclRefExpr>(Use);
    if (Reference && Locals.contains(Reference->getDecl()))
      return true;
    std::string Name = variableName(*Use);
    if (!Name.empty() && !llvm::is_contained(Hidden, Name))
      IsWritten[Name] |=
          !Reads.contains(Use) && !Use->getType().isConstQualified();
    return true;
  }

  snapshot::Uses result() const {
    snapshot::Uses Variables;
    for (const auto &[Name, Written] : IsWritten)
      (Written ? Variables.Written : Variables.ReadOnly).push_back(Name);
    return Variables;
  }

private:
  void markRead(const Expr &Operand) {
    // Pointer arithmetic on an array lets its address escape.
    if (!Operand.getType()->isArrayType())
      Reads.insert(storageOf(Operand));
  }

  const Stmt &Loop;
  const PrivateNames &Nested;
  std::vector<std::string> Hidden;
  llvm::DenseSet<const ValueDecl *> Locals;
  llvm::DenseSet<const Expr *> Reads;
  std::map<std::string, bool> IsWritten;
};

} // namespace

snapshot::Uses usesOf(const Stmt &Loop, const PrivateNames &Nested) {
  UseCollector Collector(Loop, Nested);
  Collector.TraverseStmt(&Loop);
  return Collector.result();
}

} // namespace apb::reader
