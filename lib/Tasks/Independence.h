// Whether two pieces of code may run at the same time, and the test for that.

#ifndef APB_LIB_TASKS_INDEPENDENCE_H
#define APB_LIB_TASKS_INDEPENDENCE_H

#include "Walker.h"

namespace apb::tasks {

/// What the inputs must satisfy.
struct Needs {
  Cond Numbers;
  /// Roots that must not overlap.
  std::vector<std::pair<const Root *, const Root *>> Apart;

  void separate(const Root &A, const Root &B);
  void add(const Needs &Other);
};

/// Whether pointers from outside could make the two roots overlap.
bool mayOverlap(const Walker &Code, const Root &A, const Root &B);

/// Adds to \p Result, or returns an access of \p Second that may conflict. A
/// task has its own copy of each register that it only reads.
const Access *findConflict(Walker &Code, llvm::ArrayRef<Access> Task,
                           llvm::ArrayRef<Access> Second, Needs &Result);

/// The bytes that all accesses of a root, or its writes, lie within.
struct Extent {
  const Root *In = nullptr;
  bool Writes = false;
  Expr Begin = Expr::invalid(), End = Expr::invalid();
};

/// The first address of \p Own, and the one after its last.
std::pair<Expr, Expr> bytesOf(const Extent &Own);

/// Widens the one of \p All that has the same root and kind, or adds \p New.
void addExtent(Prover &Proofs, const Cond &Given, const Extent &New,
               std::vector<Extent> &All);

/// Sets \p Tests to a guard for \p Wanted, and that no write changes a steady
/// variable.
std::optional<Reason> writeGuard(const Walker &Code, Needs Wanted,
                                 llvm::ArrayRef<Extent> Extents,
                                 std::vector<std::string> &Tests);

} // namespace apb::tasks

#endif
