// Calls that become tasks with `depend` clauses. An item of such a clause is
// one element that stands for a block, so two items are always identical or
// disjoint.

#ifndef APB_LIB_TASKS_GRAPH_H
#define APB_LIB_TASKS_GRAPH_H

#include "Independence.h"
#include "Rewrite.h"

namespace apb::tasks {

struct Item {
  const Root *In = nullptr;
  Expr Offset;
  bool Writes = false;
};

struct Node {
  const Stmt *Statement = nullptr;
  const clang::CallExpr *Call = nullptr;
  std::vector<Access> Touches;
  std::vector<Item> Items;
  std::vector<std::string> Copied;

  void add(const Item &New);
};

/// The call, if \p S is `f(...)`, `x = f(...)` or `T x = f(...)` and `f` has
/// loops.
const clang::CallExpr *heavyCall(Unit &Code, const Stmt &S);

/// The whole pragma of \p Own; not set if an item has no name there. \p Hidden
/// are the variables that the code around it declares.
std::optional<std::string> spellTask(Walker &Code, const Node &Own,
                                     llvm::ArrayRef<const VarDecl *> Hidden);

/// \p E as `First * Stride + Second`. A constant stride takes the nearest
/// multiples.
std::pair<Expr, Expr> split(const Expr &E, const Expr &Stride);

/// A limit of \p E in the inputs, or an invalid one. It may add to \p Needed.
Expr upperLimit(Prover &Proofs, const Expr &E, const Cond &When, Cond &Needed);

/// What the code takes up of the roots from outside. Without \p All, only those
/// get limits that \p Needed must test. It may add to that.
std::vector<Extent> extentsOf(Walker &Code, bool All, Needs &Needed);

/// Sets the guard of \p Plan to \p Needed, or its obstacle.
void guardGraph(const Walker &Code, const Needs &Needed,
                llvm::ArrayRef<Extent> Extents, TaskPlan &Plan);

/// Sets the edits of \p Plan, which has its guard: \p Nodes get \p Pragmas, in
/// one region around \p Statements. The lines of \p Inspection come before the
/// guard.
void writeGraph(const Walker &Code, llvm::ArrayRef<const Stmt *> Statements,
                llvm::ArrayRef<Node> Nodes, llvm::ArrayRef<std::string> Pragmas,
                TaskPlan &Plan, apb::Code Inspection = {});

} // namespace apb::tasks

#endif
