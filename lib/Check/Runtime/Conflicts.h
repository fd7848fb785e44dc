// Decides whether two accesses that nothing orders are a race.

#ifndef APB_LIB_CHECK_RUNTIME_CONFLICTS_H
#define APB_LIB_CHECK_RUNTIME_CONFLICTS_H

#include "Memory.h"

namespace apb::check {

/// The running thread's \p Access of \p Own conflicts with \p Old.
void judgeConflict(Cell &Own, uintptr_t Address, Record Old, Tag Access);

} // namespace apb::check

#endif
