#include "Counting.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace apb::prove {

static bool isUnchanged(const Term &Value, const VariableSet &Written) {
  return none_of(Written,
                 [&](const Variable *Var) { return mentions(Value, Var); });
}

MapVector<const Variable *, Term> findStrides(const Statement &Loop) {
  std::map<const Variable *, unsigned> Writes;
  walk(Loop.Body, [&](const Statement &One) { ++Writes[written(One)]; });
  VariableSet Written = writes(Loop.Body);
  MapVector<const Variable *, Term> Strides;
  for (const Statement &One : Loop.Body) {
    if (One.Is != Step::Assign || !One.Target->Operands.empty() ||
        Writes[One.Target->Var] != 1)
      continue;
    Term Sum = uncast(One.Value);
    for (int Side : {0, 1}) {
      if (!Sum->isBinary("+") && (!Sum->isBinary("-") || Side == 1))
        continue;
      const Term &Amount = Sum->Operands[1 - Side];
      if (isSame(uncast(Sum->Operands[Side]), read(One.Target->Var)) &&
          isUnchanged(Amount, Written))
        Strides[One.Target->Var] =
            Sum->Name == "+" ? Amount : unary("-", Amount, IntegerType);
    }
  }
  return Strides;
}

std::optional<Counting> findCounting(const Statement &Loop) {
  MapVector<const Variable *, Term> Strides = findStrides(Loop);
  VariableSet Written = writes(Loop.Body);
  std::vector<Term> Tests;
  addConjuncts(Loop.Value, Tests);
  for (const Term &Test : Tests) {
    if (Test->Is != Form::Binary ||
        !is_contained<StringRef>({"<", "<=", ">", ">=", "!="}, Test->Name))
      continue;
    for (int Side : {0, 1}) {
      // The counter may have something added, as in `i + 1 < n`.
      const Term &Moving = Test->Operands[Side];
      const Term &Bound = Test->Operands[1 - Side];
      Term Counter = uncast(Moving);
      if ((Counter->isBinary("+") || Counter->isBinary("-")) &&
          isUnchanged(Counter->Operands[1], Written))
        Counter = uncast(Counter->Operands[0]);
      Term Stride =
          Counter->Is == Form::Read ? Strides.lookup(Counter->Var) : nullptr;
      if (!Stride || Stride->isNumber(0) || !isUnchanged(Bound, Written))
        continue;
      bool Rises = Stride->Is == Form::Number ? Stride->Value > 0
                                              : Stride->Is != Form::Unary;
      if (Test->Name != "!=" &&
          ((Test->Name[0] == '<') == (Side == 0)) != Rises)
        continue;
      Term Distance =
          Rises ? binary(Bound, "-", Moving) : binary(Moving, "-", Bound);
      if (Test->Name == "<=" || Test->Name == ">=")
        Distance = binary(Distance, "+", number(1));
      return Counting{Counter->Var,
                      Rises ? Stride : unary("-", Stride, IntegerType), Rises,
                      Distance, Tests.size() == 1};
    }
  }
  return std::nullopt;
}

} // namespace apb::prove
