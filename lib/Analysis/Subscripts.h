// Recovers rows and columns from byte offsets. With `a[i * n + j]` read as
// `a[i][j]`, two accesses meet only where both subscripts agree, which is a
// linear question. That needs a RowLength assumption: j spans at most n.

#ifndef APB_LIB_ANALYSIS_SUBSCRIPTS_H
#define APB_LIB_ANALYSIS_SUBSCRIPTS_H

#include "Accesses.h"

namespace apb {

struct Subscripted {
  const Access *Of = nullptr;
  /// Outermost first; all accesses of an object have the same number.
  llvm::SmallVector<Expr, 3> Rows;
  /// The byte offset within the innermost row.
  Expr Column;
};

/// Leaves out accesses that repeat an earlier one.
std::vector<Subscripted> recoverSubscripts(llvm::ArrayRef<Access> All,
                                           Nest &Model);

/// \p Parts, whose sum is an offset, as a multiple of \p Stride. What is left
/// stays in \p Parts, and is within one stride where \p Where shows how.
Expr takeRows(llvm::SmallVectorImpl<Expr> &Parts, const Expr &Stride,
              const Cond &Where, Solver &Prover);

/// The bytes that each step of an address adds.
llvm::SmallVector<Expr, 4> partsOf(const Address &At);
Expr sumOf(llvm::ArrayRef<Expr> Parts);

} // namespace apb

#endif
