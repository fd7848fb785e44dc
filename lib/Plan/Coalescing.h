// Neighbouring threads of a device take neighbouring iterations of the
// innermost collapsed loop, so that should be the one that walks through
// memory.

#ifndef APB_LIB_PLAN_COALESCING_H
#define APB_LIB_PLAN_COALESCING_H

#include "apb/Plan/Plan.h"

namespace apb {

/// Lets the best of \p Kernel's collapsed loops change places with the last.
void coalesce(const LoopTable &Table, const LoopEntry &Loop,
              const LoopFacts &Facts, Directive &Kernel);

} // namespace apb

#endif
