// Decides whether linear inequalities have an integer solution.

#ifndef APB_LIB_SYMBOLIC_INTEGERSYSTEM_H
#define APB_LIB_SYMBOLIC_INTEGERSYSTEM_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include <cstdint>
#include <optional>
#include <vector>

namespace apb {

/// `Row[0] + Row[1]*x1 + Row[2]*x2 + ... >= 0`. The rows of a system have one
/// length.
using Row = llvm::SmallVector<int64_t, 12>;

/// Fourier-Motzkin elimination. It is far quicker than isl, and answers only
/// when the answer is exact.
std::optional<bool> solveByElimination(std::vector<Row> Rows);

/// Answers unless isl needs more than \p MaxOperations.
std::optional<bool> solveWithIsl(llvm::ArrayRef<Row> Rows,
                                 unsigned long MaxOperations);

} // namespace apb

#endif
