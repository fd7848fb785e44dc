// Recursive calls that run as tasks, up to one `taskwait`.

#ifndef APB_LIB_TASKS_GROUP_H
#define APB_LIB_TASKS_GROUP_H

#include "Accumulators.h"
#include "Independence.h"
#include "Paths.h"
#include "Rewrite.h"

namespace apb::tasks {

struct Task {
  /// Statements that follow each other; or, in a hoisted group, one call.
  std::vector<const Stmt *> Body;
  /// For the latter: when it runs.
  std::vector<Condition> Conditions;
  std::vector<std::string> Shared, Copied, Private;
  /// What it does to memory that other code can reach.
  std::vector<Access> Touches;
};

struct Group {
  enum class Kind : uint8_t {
    /// Statements become tasks where they are.
    InPlace,
    /// The same, in the iterations of a loop.
    Loop,
    /// The calls move in front of the statements, which use their results.
    Hoisted
  };

  Kind Is = Kind::InPlace;
  std::vector<const Stmt *> Statements;
  /// False for the lone statement of a branch or a loop.
  bool InBlock = true;
  std::vector<Task> Tasks;
  std::vector<Update> Updates;
  /// The recursive calls in the tasks.
  std::vector<const clang::CallExpr *> Calls;
  /// How many of them may run in one call, or one iteration.
  size_t Width = 0;
  Needs Needed;
};

/// The first of \p Calls that may run, and those others that may run along with
/// it.
std::vector<const Access *>
madeTogether(Walker &Code, llvm::ArrayRef<const clang::CallExpr *> Calls);

/// Adds the pragmas of \p Groups to \p Text.
void writeGroups(const Walker &Code, llvm::ArrayRef<Group> Groups,
                 Rewrite &Text);

} // namespace apb::tasks

#endif
