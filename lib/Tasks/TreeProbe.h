// The size of a tree is in no argument. A function that the output gets walks
// down one path, under the recursion's own tests, and says whether that is
// long.

#ifndef APB_LIB_TASKS_TREEPROBE_H
#define APB_LIB_TASKS_TREEPROBE_H

#include "Group.h"

namespace apb::tasks {

/// The levels of tasks in a tree that has passed the probe.
inline constexpr unsigned TreeLevels = 5;

struct TreeProbe {
  Code Definition;
  /// A call of it.
  std::string Test;
};

/// Not set unless two calls of \p Siblings follow links of one parameter.
std::optional<TreeProbe> findTreeProbe(const Walker &Code,
                                       const Group &Siblings);

} // namespace apb::tasks

#endif
