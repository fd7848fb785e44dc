// The shared memory that a loop writes under `atomic`, `critical`, `ordered` or
// a lock.

#ifndef APB_LIB_READER_PROTECTION_H
#define APB_LIB_READER_PROTECTION_H

#include "Binding.h"
#include "apb/Snapshot/Snapshot.h"

namespace apb::reader {

/// Fills in the blocks and protections of \p Result, whose roles are known.
/// Memory that only gets protected updates of one kind becomes a reduction.
void addProtections(const Binding &Bound, const Outline &Function,
                    llvm::ArrayRef<const Use *> Outer, Program &Unit,
                    snapshot::Loop &Result);

} // namespace apb::reader

#endif
