// Finds lost updates: a thread reads a variable in one atomic block and assigns
// it in another without looking again, and another thread has assigned it in
// between.
//
//   #pragma omp critical
//   old = count;
//   #pragma omp critical
//   count = old + 1;

#ifndef APB_LIB_CHECK_RUNTIME_UPDATES_H
#define APB_LIB_CHECK_RUNTIME_UPDATES_H

#include "Memory.h"

namespace apb::check {

/// Call it before an atomic or locked access is recorded.
void checkUpdate(uintptr_t Address, Tag Access);

} // namespace apb::check

#endif
