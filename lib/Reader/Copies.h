// Recognizes a recursive function that is written several times, by how the
// copies hand their parameters on and not by their names:
//
//   long serial(int n) { ... serial(n - 1) ... }
//   long tasks(int n, int depth) { if (depth == 0) return serial(n); ... }
//   long entry(int n) { ... #pragma omp parallel ... tasks(n, 10) ... }

#ifndef APB_LIB_READER_COPIES_H
#define APB_LIB_READER_COPIES_H

#include "Calls.h"

namespace apb::reader {

struct Family {
  const Outline *Tasks;
  // Either may be null.
  const Outline *Sequential = nullptr;
  const Outline *Entry = nullptr;
  /// The calls of Sequential by the two others.
  std::vector<CallSite> Fallbacks;
  /// The call of Tasks by Entry.
  std::optional<CallSite> Start;
};

/// Nothing unless \p Function is recursive, and has tasks and a copy or an
/// entry, or has both of those.
std::optional<Family> familyOf(const Outline &Function, const Program &Unit);

} // namespace apb::reader

#endif
