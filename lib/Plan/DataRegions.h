// The directives of a data region.

#ifndef APB_LIB_PLAN_DATAREGIONS_H
#define APB_LIB_PLAN_DATAREGIONS_H

#include "apb/Analysis/DataRegion.h"
#include "apb/Plan/Plan.h"

namespace apb {

/// Gives \p Kernels, which have no guards, maps that find their data present.
std::optional<Directive> makeRegion(const Region &Code, const DataRegion &Found,
                                    llvm::MutableArrayRef<Directive> Kernels,
                                    bool OnlyIfWorthIt);

} // namespace apb

#endif
