// A tile of a matrix product, or of any sum like it. Operands that do not
// follow the rows are copied to panels, and the targets of a few rows stay in
// registers while the sum runs, in its original order.

#ifndef APB_LIB_RESTRUCTURE_KERNEL_H
#define APB_LIB_RESTRUCTURE_KERNEL_H

#include "Schedule.h"
#include "StatementText.h"

namespace apb {

/// \p Domains are those of \p Kernel's statements, within the current tile.
struct KernelTile {
  KernelTile(Relations &Nest, const Node &Kernel,
             llvm::ArrayRef<IslSet> Domains);

  /// Holds if the tile is a box of independent sums, of the full width.
  IslSet Suits;
  /// That box, where it does.
  IslSet Box;
};

/// The text of the box's limits, each of them included.
struct KernelLimits {
  std::string FirstRow, LastRow, FirstTerm, LastTerm, FirstColumn;
};

/// \p Values are those of the statement's indices outside the kernel.
Lines writeKernel(const Relations &Nest, const Node &Kernel,
                  const KernelLimits &Limits, std::vector<std::string> Values,
                  const StatementText &Text, Expressions &Names);

} // namespace apb

#endif
