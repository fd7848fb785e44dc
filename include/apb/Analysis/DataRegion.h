// Data that can stay on a device while a loop on the host starts kernel after
// kernel. The device then has the current values, and any other statement that
// touches them is given updates.
//
//   for (t = 0; t < steps; t++) {       // a[0:n] stays
//     for (i = 0; i < n; i++)           // a kernel
//       a[i] = a[i] / 2 + 1;
//     a[0] = t;                         // a[0:1] goes to the device afterwards
//   }

#ifndef APB_ANALYSIS_DATAREGION_H
#define APB_ANALYSIS_DATAREGION_H

#include "apb/Analysis/Region.h"

namespace apb {

struct HostUpdate {
  TextRange Statement;
  /// What the host needs before it, and the device after it.
  std::vector<Section> Before, After;
};

/// Under its assumptions, each kernel is parallel whenever it is reached.
struct DataRegion {
  LoopFacts Facts;
  /// For each kernel outside callees: the sections that it may use.
  std::vector<std::vector<unsigned>> Uses;
  std::vector<HostUpdate> Updates;
  /// What must be safe to evaluate for those.
  std::vector<Expr> Inputs;
};

} // namespace apb

#endif
