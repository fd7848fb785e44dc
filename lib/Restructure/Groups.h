// Divides statements into groups that can each have loops of their own.

#ifndef APB_LIB_RESTRUCTURE_GROUPS_H
#define APB_LIB_RESTRUCTURE_GROUPS_H

#include "Relations.h"

namespace apb {

using Group = std::vector<unsigned>;

/// The smallest groups that \p Pending allow, in an order that keeps them. The
/// statements of each of \p Inseparable stay together.
std::vector<Group> distribute(llvm::ArrayRef<unsigned> Statements,
                              const DependenceMap &Pending,
                              llvm::ArrayRef<Group> Inseparable);

} // namespace apb

#endif
