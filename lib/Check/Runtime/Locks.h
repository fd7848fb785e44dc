// `critical` and locks.
//
// Two accesses under one lock do not race. But the order in which threads
// happened to take a lock proves nothing about other accesses, unless the later
// thread looks at data that the lock protects, or must have waited for it.

#ifndef APB_LIB_CHECK_RUNTIME_LOCKS_H
#define APB_LIB_CHECK_RUNTIME_LOCKS_H

#include "Executor.h"

namespace apb::check {

/// The lock at \p Address. Each \p Scope has its own.
Lock &lockAt(const void *Address, const void *Scope);
void acquire(Lock &Wanted);
void release(Lock &Held);

bool shareLock(uint32_t Lockset, uint32_t Other);
/// Whether both are in `ordered simd` regions.
bool areLanesInOrder(uint32_t Lockset, uint32_t Other);
void updateLockset(Executor &Thread);

/// The running thread reads what was written under \p Lockset.
void learnFromLocks(uint32_t Lockset);
/// From now on, the locks that \p Thread holds order all that take them.
void orderByLocks(Executor &Thread);

/// Changes whenever the running thread takes its first lock.
uint64_t currentBlock();

} // namespace apb::check

#endif
