// Which events of the trace matter. The results do, and the branches outside
// any `if (APB_ND)`, and all that those depend on. An `if (APB_ND)` with no
// such event might as well have been false.

#ifndef APB_LIB_CHECK_RUNTIME_RELEVANCE_H
#define APB_LIB_CHECK_RUNTIME_RELEVANCE_H

#include "Trace.h"

namespace apb::check {

struct Relevance {
  /// Without \p Branches, only what flows into the results as data.
  explicit Relevance(bool Branches);

  /// Whether \p Own takes place at all.
  bool isKept(const Event &Own) const {
    return Own.Choice == 0 || OfChoices[Own.Choice];
  }

  std::vector<bool> OfEvents, OfChoices;
};

} // namespace apb::check

#endif
