// Makes the copy of a region one counted loop, with all its kernels in it.

#ifndef APB_LIB_ANALYSIS_REGIONSHAPE_H
#define APB_LIB_ANALYSIS_REGIONSHAPE_H

#include "IsolatedLoop.h"
#include "apb/Analysis/Region.h"

namespace apb {

/// Loops that follow each other become the body of one that runs once. A loop
/// that ends when its data says so runs any number of times, and at least once.
/// The callees with kernels are inlined, with a Marker::Entry before each
/// kernel.
void reshapeRegion(const Region &Code, LoopBlocks &Copy);

/// The variables whose values follow the number in \p Kernel's marker. An array
/// is given by its address.
std::vector<const SourceVariable *> entryVariables(const RegionKernel &Kernel);

/// Whether the text of the region, or of those callees, has \p L.
bool isRegionsOwn(const llvm::Loop &L);

} // namespace apb

#endif
