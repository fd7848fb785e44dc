// Facts about the inputs that a proof may need, such as `lo >= 0`, and that the
// guard then tests. For a recursive function each must also hold for its calls.

#ifndef APB_LIB_TASKS_ASSUMPTIONS_H
#define APB_LIB_TASKS_ASSUMPTIONS_H

#include "Walker.h"

namespace apb::tasks {

struct Attempt {
  TaskPlan Plan;
  /// How many calls it makes tasks of.
  size_t Tasks = 0;
  /// Whether more facts might give more.
  bool MayImprove = false;
};

/// The best that \p Try gives, under as few facts as that needs. \p Code has
/// run
/// \p Statements under the facts that \p Try gets.
TaskPlan withFewestAssumptions(Walker &Code,
                               llvm::ArrayRef<const Stmt *> Statements,
                               llvm::function_ref<Attempt(const Cond &)> Try);

inline Attempt failure(Reason Why, bool MayImprove = false) {
  return {{.Obstacle = std::move(Why)}, 0, MayImprove};
}

} // namespace apb::tasks

#endif
