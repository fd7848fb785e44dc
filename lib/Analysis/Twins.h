// Copies of varying symbols, to speak of two moments of a nest at once.

#ifndef APB_LIB_ANALYSIS_TWINS_H
#define APB_LIB_ANALYSIS_TWINS_H

#include "apb/Symbolic/Cond.h"
#include "apb/Symbolic/Symbol.h"
#include "llvm/ADT/DenseMap.h"

namespace apb {

class Twins {
public:
  /// Twins that are \p Fixed do not vary, so projections leave them in.
  Twins(SymbolTable &Symbols, bool Fixed) : Symbols(Symbols), Fixed(Fixed) {}

  const Symbol &of(const Symbol &S);
  /// Null unless \p S is a twin.
  const Symbol *original(const Symbol &S) const { return Originals.lookup(&S); }

  /// Replaces the varying symbols that pass \p Which, or all.
  Expr in(const Expr &E, SymbolPredicate Which = {});
  Cond in(const Cond &C, SymbolPredicate Which = {});
  /// The reverse.
  Cond without(const Cond &C) const;

private:
  SymbolTable &Symbols;
  bool Fixed;
  llvm::DenseMap<const Symbol *, const Symbol *> Made, Originals;
};

} // namespace apb

#endif
