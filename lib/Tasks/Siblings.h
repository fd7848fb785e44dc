// Finds the recursive calls of a function that may run side by side.

#ifndef APB_LIB_TASKS_SIBLINGS_H
#define APB_LIB_TASKS_SIBLINGS_H

#include "Footprint.h"
#include "Group.h"

namespace apb::tasks {

struct Siblings {
  std::vector<Group> Groups;
  /// Why some others may not.
  std::optional<Reason> Obstacle;
};

/// Whether one run of the function may make two calls at the sites \p Calls.
bool maySplit(Walker &Code, llvm::ArrayRef<const clang::CallExpr *> Calls);

/// \p Code has run the function.
Siblings findSiblings(Walker &Code, const Footprint &Memory);

} // namespace apb::tasks

#endif
