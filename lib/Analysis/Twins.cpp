#include "Twins.h"

using namespace llvm;

namespace apb {

const Symbol &Twins::of(const Symbol &S) {
  const Symbol *&Twin = Made[&S];
  if (!Twin) {
    Twin = Fixed ? &Symbols.parameter(S.Name, S.Type)
                 : &Symbols.variable(S.Name, S.Type);
    Originals[Twin] = &S;
  }
  return *Twin;
}

Expr Twins::in(const Expr &E, SymbolPredicate Which) {
  Expr Result = E;
  forEachSymbol(E, [&](const Symbol &S) {
    if (S.Varies && (!Which || Which(S)))
      Result = Result.substitute(S, of(S));
  });
  return Result;
}

Cond Twins::in(const Cond &C, SymbolPredicate Which) {
  return C.rewrite([&](const Cond &Comparison) {
    return Cond::test(Comparison.kind(), in(Comparison.expr(), Which));
  });
}

Cond Twins::without(const Cond &C) const {
  Cond Result = C;
  C.forEachSymbol([&](const Symbol &S) {
    if (const Symbol *Original = original(S))
      Result = Result.substitute(S, *Original);
  });
  return Result;
}

} // namespace apb
