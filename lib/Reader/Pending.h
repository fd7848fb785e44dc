// Follows a function from the place where it makes a task, along every path,
// up to the directives that wait for that task.

#ifndef APB_LIB_READER_PENDING_H
#define APB_LIB_READER_PENDING_H

#include "Outline.h"

namespace apb::reader {

/// What may happen while a task runs.
struct Pending {
  /// The uses that its maker goes on to, in order.
  std::vector<Time> Uses;
  /// The tasks that it goes on to make, in order. In a loop, the task itself is
  /// one of them.
  std::vector<const Scope *> Tasks;
  std::vector<const Scope *> Waits;
  /// The function, or the task around this one, may end first.
  bool Escapes = false;
};

Pending whilePending(const Outline &Function, const Scope &Task);

/// The `else` of \p Then; null if it has none.
const Scope *elseOf(const Outline &Function, const Scope &Then);

bool isElse(const Outline &Function, const Scope &Branch);

} // namespace apb::reader

#endif
