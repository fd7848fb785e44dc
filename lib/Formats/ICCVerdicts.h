// Sums up what a report says about the copies of each source loop.

#ifndef APB_LIB_FORMATS_ICCVERDICTS_H
#define APB_LIB_FORMATS_ICCVERDICTS_H

#include "apb/Formats/ICCReport.h"

namespace apb::icc {

struct Verdict {
  /// As the report spells it; empty if all copies are inlined.
  std::string Function;
  /// The loop around it in the source, as far as the report shows.
  std::optional<Place> Parent;
  bool IsThreaded = false;
  bool IsVectorized = false;
  /// Only some of its versions are parallel.
  bool IsGuarded = false;
  /// It runs as part of the loop around it.
  bool IsCollapsed = false;
  snapshot::Sharing Shares;
};

/// For the loops of the main file.
std::map<Place, Verdict> verdictsOf(const Report &Subject);

} // namespace apb::icc

#endif
