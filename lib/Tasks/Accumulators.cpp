#include "Accumulators.h"
#include "apb/Frontend/LoopSyntax.h"
#include "apb/Frontend/Statements.h"

using namespace clang;

namespace apb::tasks {

static size_t usesOf(const VarDecl &Variable, const Stmt *S) {
  size_t Count = 0;
  forEachStatement(S, [&](const Stmt &Part) {
    Count += variableNamedBy(Part) == &Variable;
  });
  return Count;
}

static std::optional<Update> asExtreme(const IfStmt &If,
                                       const VarDecl &Variable) {
  const Stmt *Then = If.getThen();
  if (const auto *Block = dyn_cast<CompoundStmt>(Then);
      Block && Block->size() == 1)
    Then = Block->body_front();
  const auto *Test = dyn_cast_or_null<BinaryOperator>(If.getCond());
  const auto *Store = dyn_cast<BinaryOperator>(Then);
  if (If.getElse() || If.getInit() || !Test || !Test->isRelationalOp() ||
      !Store || Store->getOpcode() != BO_Assign ||
      variableOf(Store->getLHS()) != &Variable ||
      !Variable.getType()->isIntegerType())
    return std::nullopt;
  const VarDecl *New = variableOf(Store->getRHS()),
                *Left = variableOf(Test->getLHS()),
                *Right = variableOf(Test->getRHS());
  if (!New || New == &Variable ||
      !Variable.getASTContext().hasSameUnqualifiedType(New->getType(),
                                                       Variable.getType()) ||
      !((Left == New && Right == &Variable) ||
        (Left == &Variable && Right == New)))
    return std::nullopt;
  bool IsLess = Test->getOpcode() == BO_LT || Test->getOpcode() == BO_LE;
  return Update{&If, &Variable, IsLess == (Left == New) ? '<' : '>'};
}

static std::optional<Update> asUpdate(const Stmt &S, const VarDecl &Variable) {
  if (const auto *If = dyn_cast<IfStmt>(&S))
    return asExtreme(*If, Variable);
  if (variableOf(assignedBy(S)) != &Variable ||
      !isa<DeclRefExpr>(assignedBy(S)))
    return std::nullopt;
  const auto *Binary = dyn_cast<BinaryOperator>(&S);
  if (!Binary)
    return Update{&S, &Variable};
  BinaryOperatorKind Op = Binary->getOpcode();
  if (Op != BO_Assign) {
    Op = BinaryOperator::getOpForCompoundAssignment(Op);
  } else {
    Binary = dyn_cast<BinaryOperator>(Binary->getRHS()->IgnoreImpCasts());
    if (!Binary || !isa<DeclRefExpr>(Binary->getLHS()->IgnoreImpCasts()) ||
        variableOf(Binary->getLHS()) != &Variable)
      return std::nullopt;
    Op = Binary->getOpcode();
  }
  const Syntax *Operand = Binary->getRHS();
  QualType Type = Operand->getType();
  if (!llvm::is_contained({BO_Add, BO_Sub, BO_Mul, BO_And, BO_Or, BO_Xor},
                          Op) ||
      usesOf(Variable, Operand) > 0 ||
      !(Variable.getType()->isIntegerType() ? Type->isIntegerType()
                                            : Type->isRealType()))
    return std::nullopt;
  return Update{&S, &Variable,
                Op == BO_Sub ? '+' : BinaryOperator::getOpcodeStr(Op).front(),
                Operand};
}

SmallVector<const Stmt *> statementsIn(const Stmt &S) {
  if (const auto *Block = dyn_cast<CompoundStmt>(&S))
    return {Block->body_begin(), Block->body_end()};
  if (const auto *If = dyn_cast<IfStmt>(&S))
    return If->getElse()
               ? SmallVector<const Stmt *>{If->getThen(), If->getElse()}
               : SmallVector<const Stmt *>{If->getThen()};
  if (const auto *Switch = dyn_cast<SwitchStmt>(&S))
    return {Switch->getBody()};
  if (const auto *Label = dyn_cast<SwitchCase>(&S))
    return {Label->getSubStmt()};
  return isLoop(S) ? SmallVector<const Stmt *>{bodyOf(S)}
                   : SmallVector<const Stmt *>();
}

std::vector<Update> findUpdates(const Unit &Code, const Stmt &Loop,
                                const VarDecl &Variable) {
  QualType Type = Variable.getType();
  // Wider ones need a library for their atomic updates.
  if (!Type->isBuiltinType() || !Type->isRealType() || Type->isBooleanType() ||
      Code.Context.getTypeSize(Type) > 64 ||
      Variable.getStorageClass() == SC_Register ||
      Code.isDeclaredIn(Variable, Loop))
    return {};
  std::vector<Update> Found;
  size_t Uses = 0;
  for (SmallVector<const Stmt *> Pending = {&Loop}; !Pending.empty();) {
    const Stmt &Next = *Pending.pop_back_val();
    std::optional<Update> Own = asUpdate(Next, Variable);
    if (!Own) {
      llvm::append_range(Pending, statementsIn(Next));
    } else if (Code.takesPragma(Next) &&
               (!Own->Operand || Code.rangeOf(*Own->Operand)) &&
               (Found.empty() || Found.front().Operator == Own->Operator)) {
      Found.push_back(*Own);
      Uses += usesOf(Variable, &Next);
    }
  }
  return Uses == usesOf(Variable, &Loop) ? Found : std::vector<Update>();
}

} // namespace apb::tasks
