// Recognizes an array that carries nothing from one iteration to the next.
//
//   for (i = 0; i < n; i++) {
//     for (j = 0; j < m; j++)
//       work[j] = a[i][j];
//     for (j = 1; j < m; j++)
//       a[i][j] -= work[j - 1];   // reads only what this iteration wrote
//   }

#ifndef APB_LIB_ANALYSIS_SCRATCH_H
#define APB_LIB_ANALYSIS_SCRATCH_H

#include "Dependences.h"

namespace apb {

struct ScratchUse {
  /// What must hold, for want of which some loop would be too short.
  Cond Needs;
  /// Whether it also has elements that the nest reads and never writes.
  bool ReadsOldValues = false;
};

/// Fails if an iteration may read what another wrote, where \p Given holds.
std::optional<ScratchUse> matchScratch(const ObjectUse &Use, Nest &Model,
                                       const Dependences &Shapes,
                                       const Cond &Given);

/// When the last iteration writes all that any other does; false if it may not.
Cond whenLastWritesAll(const ObjectUse &Use, Nest &Model,
                       const Dependences &Shapes);

} // namespace apb

#endif
