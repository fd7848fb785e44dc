// What a piece of code reads and writes. A pointer is a root and a byte offset,
// and each access holds under a condition on the code's inputs and on symbols
// of its own.

#ifndef APB_LIB_TASKS_EFFECTS_H
#define APB_LIB_TASKS_EFFECTS_H

#include "apb/Analysis/Reason.h"
#include "apb/Symbolic/Bounds.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include <map>

namespace apb::tasks {

using Syntax = clang::Expr;
using clang::Stmt;
using clang::VarDecl;

/// Memory that offsets are relative to.
struct Root {
  enum class Kind : uint8_t {
    /// What a pointer from outside points into.
    Pointer,
    /// A variable from outside.
    Object,
    /// A variable or an allocation that the code makes.
    Local,
    /// Whatever a pointer from memory points to.
    Wild,
    /// A variable whose address is never taken.
    Register,
    /// What a pointer from a table points to, where a nest loads it.
    Tile
  };
  Kind Is = Kind::Wild;
  const VarDecl *Variable = nullptr;
  Expr Address;
  /// What is at that address, for a root from outside.
  clang::QualType Holds;
  /// In bytes: all of it, or 0 if that is unknown; and one element.
  int64_t Size = 0, Element = 1;
  /// For a Local: how many accesses came before it.
  size_t Birth = 0;
  /// Whether it is a Local that outlives its block.
  bool IsHeap = false;
  /// For a Tile: where the pointer to it is.
  const Root *Table = nullptr;
  Expr Slot;

  std::string name() const;
};

/// An integer, or a pointer if From is set. Number is invalid for anything
/// else.
struct Value {
  Expr Number = Expr::invalid();
  const Root *From = nullptr;

  Expr address() const { return From ? From->Address + Number : Number; }
};

struct Access {
  const Root *In = nullptr;
  /// Both are invalid if it may be anywhere in its root.
  Expr Begin = Expr::invalid(), End = Expr::invalid();
  bool Writes = false;
  Cond When;
  /// For a call of the function itself, which has no root: its arguments.
  std::vector<Value> Arguments;
  const Stmt *Site = nullptr;
  /// For a read of a Register that is a pointer: where that points.
  const Root *Holds = nullptr;

  bool isCall() const { return !In; }
  bool isBounded() const { return Begin.isValid() && End.isValid(); }
};

/// Proofs, within one budget for all of them.
class Prover {
public:
  /// In operations on the rows of linear systems.
  explicit Prover(int64_t Budget = 10'000'000) : Budget(Budget) {}

  bool proves(const Cond &Given, const Cond &Goal);
  bool mayHold(const Cond &Given, const Cond &Question) {
    return !proves(Given, !Question);
  }
  /// Pays for a copy of \p C, or a look at it.
  void charge(const Cond &C);
  void charge(int64_t Operations) { Budget -= Operations; }

  bool exhausted() const { return Budget <= 0; }
  /// The largest value of \p E, if it has one that the inputs give.
  std::optional<Maximum> maximum(Expr E, Cond Given);

private:
  bool refutes(const Cond &Given, const Cond &Question);

  int64_t Budget;
};

using Bindings = std::map<const Symbol *, Expr>;
/// Replaces all at once.
Expr instantiate(const Expr &E, const Bindings &Values);
Cond instantiate(const Cond &C, const Bindings &Values);
/// The terms of \p E whose symbols all pass \p Test.
Expr termsOf(const Expr &E, SymbolPredicate Test);
inline bool isFixed(const Symbol &S) { return !S.Varies; }
/// Without the bounds that a tighter one repeats.
Cond tightened(const Cond &C);
/// Of two estimates, the one that is larger for large inputs.
const Expr &moreWork(const Expr &A, const Expr &B);

} // namespace apb::tasks

#endif
