// Finds how one team of threads runs a region, and which barriers it needs.
//
//   for (t = 0; t < steps; t++) {     // every thread counts
//     for (i = 0; i < n; i++)         // no barrier: the next loop leaves e
//     alone
//       e[i] += h[i + 1] - h[i];
//     for (i = 0; i < n; i++)
//       f[i] += h[i];
//     h[0] = e[1];                    // one thread
//   }

#ifndef APB_LIB_ANALYSIS_TEAMS_H
#define APB_LIB_ANALYSIS_TEAMS_H

#include "Provenance.h"
#include "RegionModel.h"

namespace apb {

bool findTeam(RegionModel &Parts, Provenance &Pointers, Team &Out);

} // namespace apb

#endif
