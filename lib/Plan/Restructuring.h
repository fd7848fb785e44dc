// Puts a restructured nest under its guard.

#ifndef APB_LIB_PLAN_RESTRUCTURING_H
#define APB_LIB_PLAN_RESTRUCTURING_H

#include "apb/Plan/Plan.h"
#include "apb/Restructure/Restructure.h"

namespace apb {

/// Has no annotation if the guard cannot be written, or cannot pass.
LoopPlan guardRestructured(const StaticNest &Nest, Restructured New,
                           bool OnlyIfWorthIt);

} // namespace apb

#endif
