// One data region around a loop on the host, in place of its kernels' own
// copies and guards.

#ifndef APB_LIB_PLAN_DATAREGIONS_H
#define APB_LIB_PLAN_DATAREGIONS_H

#include "apb/Analysis/DataRegion.h"
#include "apb/Plan/Plan.h"

namespace apb {

/// Whether a region's guard can take the place of the one of \p Kernel.
bool suitsRegion(const LoopPlan &Kernel);

/// Unless it fails, leaves \p Kernels without guards, and with the region's
/// sections.
std::optional<Directive> makeRegion(const DataRegion &Found,
                                    llvm::MutableArrayRef<Directive> Kernels,
                                    bool OnlyIfWorthIt);

} // namespace apb

#endif
