// The memory that each loop may touch, in words for people.
//
//   for (i = 1; i < n; i++)
//     y[i] = x[i - 1];
//
// writes the elements [1, n) of y, and reads [0, n - 1) of x.

#ifndef APB_DRIVER_RANGES_H
#define APB_DRIVER_RANGES_H

#include <string>
#include <vector>

namespace apb {

struct LoopTable;

struct RangeText {
  std::string Name;
  /// If so, it may be read as well.
  bool Written = false;
  /// Both are empty if there is no known limit.
  std::string Begin, End;
  /// Whether the limits count bytes, and not elements.
  bool InBytes = false;
};

/// One list for each loop of \p Table; empty for one that cannot be analyzed.
std::vector<std::vector<RangeText>> describeRanges(const LoopTable &Table);

} // namespace apb

#endif
