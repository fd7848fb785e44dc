// The directives of a team's region.

#ifndef APB_LIB_PLAN_TEAMS_H
#define APB_LIB_PLAN_TEAMS_H

#include "apb/Plan/Plan.h"

namespace apb {

/// Makes \p Kernels share the team's work. Fails if that saves no barrier.
std::optional<Directive> makeTeam(const Region &Code, const Team &Found,
                                  llvm::MutableArrayRef<Directive> Kernels);

} // namespace apb

#endif
