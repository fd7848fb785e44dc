// Atomic accesses and fences, as C11 orders them.

#ifndef APB_LIB_CHECK_RUNTIME_ATOMICS_H
#define APB_LIB_CHECK_RUNTIME_ATOMICS_H

namespace apb::check {

/// Call it where all releases so far are known to all threads.
void forgetReleases();

} // namespace apb::check

#endif
