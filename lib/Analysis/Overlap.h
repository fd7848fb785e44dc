// Alias guards: the assumptions that different objects do not overlap.

#ifndef APB_LIB_ANALYSIS_OVERLAP_H
#define APB_LIB_ANALYSIS_OVERLAP_H

#include "Accesses.h"
#include "Inspector.h"
#include "Provenance.h"

namespace apb {

struct MappedRange {
  AccessRange Bytes;
  bool AllAccessed = false;
  bool AllWritten = false;
};
using MappedRanges = llvm::DenseMap<const Object *, MappedRange>;

/// Separates each object that the nest writes from every other. Objects in
/// \p Mapped are copied to a device: those ranges count in place of what is
/// accessed, and two of them must be disjoint or the same even if only read.
/// With \p Matters, only the pairs that pass it count.
void separateObjects(
    Nest &Model, const Accesses &All, const MappedRanges &Mapped,
    Inspector &Inspect, Provenance &Pointers,
    llvm::function_ref<bool(const Object &, const Object &)> Matters = {});

} // namespace apb

#endif
