// Finds a DataRegion: its sections, and the updates that the host's statements
// need.

#ifndef APB_LIB_ANALYSIS_RESIDENCE_H
#define APB_LIB_ANALYSIS_RESIDENCE_H

#include "Overlap.h"
#include "Swaps.h"
#include "apb/Analysis/DataRegion.h"

namespace apb {

/// Removes the calls that print nothing but numbers and constant text.
void dropPrinting(IsolatedLoop &Code);

bool findResidence(Nest &Model, Accesses &All,
                   llvm::ArrayRef<RegionKernel> Kernels, const Swaps &Buffers,
                   Provenance &Pointers, DataRegion &Out);

} // namespace apb

#endif
