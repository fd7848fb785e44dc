// What holds for a loop's variables whenever the loop is reached: their
// definitions, the ranges of enclosing loops, and the branches taken.
//
//   for (k = 0; k < n; k++)
//     for (i = k + 1; i < n; i++)
//       for (j = ...)              // 0 <= k < i < n

#ifndef APB_LIB_ANALYSIS_ENTRYFACTS_H
#define APB_LIB_ANALYSIS_ENTRYFACTS_H

#include "Surroundings.h"
#include "apb/Symbolic/Symbol.h"

namespace apb {

class EntryFacts {
public:
  EntryFacts(const Surroundings &Around, const SourceLoop &Loop,
             SymbolTable &Symbols)
      : Around(Around), Start(*Around.entryBlock(Loop)), Symbols(Symbols) {}

  /// Says that \p S has the entry value \p V, which may be null. Returns the
  /// constant that this is, or else \p S.
  Expr bind(const llvm::Value *V, const Symbol &S);
  void bindPointer(const llvm::Value *V, const Symbol &Address);

  bool isCounter(const llvm::Value *V) const;
  /// The size of the block that \p V is the start of, in terms of the bound
  /// symbols; invalid if that is not known.
  Expr allocationSize(const llvm::Value *V);
  /// Call this once, after everything is bound.
  Cond facts();

private:
  using Key = std::pair<const llvm::Value *, unsigned>;

  Expr valueOf(const llvm::Value &V, bool Signed, unsigned Depth);
  void describe(const llvm::Value &V, const Symbol &S, unsigned Depth);
  void addCondition(const llvm::Value &V, bool IsTrue);

  const Surroundings &Around;
  const llvm::BasicBlock &Start;
  SymbolTable &Symbols;
  llvm::DenseMap<Key, const Symbol *> Bound;
  llvm::SmallVector<std::pair<const llvm::Value *, const Symbol *>> Named;
  llvm::DenseMap<const llvm::Value *, Expr> Bases;
  Cond Facts;
};

/// The comparison \p P of two integers, given the first minus the second.
Cond comparison(llvm::CmpInst::Predicate P, const Expr &Difference);

} // namespace apb

#endif
