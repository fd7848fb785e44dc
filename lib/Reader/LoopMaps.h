// The maps that are in force at a loop, by clauses or by the language's
// defaults, and the loop's accesses to what they map.

#ifndef APB_LIB_READER_LOOPMAPS_H
#define APB_LIB_READER_LOOPMAPS_H

#include "Binding.h"
#include "DeviceData.h"
#include "apb/Snapshot/Snapshot.h"

namespace apb::reader {

/// Fills in the maps and accesses of \p Result, whose roles are known.
void addMaps(const Binding &Bound, const Outline &Function,
             llvm::ArrayRef<const Use *> Outer, DeviceData &Data,
             snapshot::Loop &Result);

} // namespace apb::reader

#endif
