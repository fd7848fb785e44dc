// Has Frama-C/WP, Z3 and CVC4 prove a projection, and reads their report.

#ifndef APB_LIB_PROVE_FRAMAC_H
#define APB_LIB_PROVE_FRAMAC_H

#include "Projection.h"

namespace apb::prove {

/// Adds the goals to the report, and an obstacle for whatever keeps the list of
/// goals from being complete.
void runProvers(const Projection &Projected, Report &Found);

} // namespace apb::prove

#endif
