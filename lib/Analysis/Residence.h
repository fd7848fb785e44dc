// Finds a DataRegion: its sections, and the updates that the host's statements
// need.

#ifndef APB_LIB_ANALYSIS_RESIDENCE_H
#define APB_LIB_ANALYSIS_RESIDENCE_H

#include "Overlap.h"
#include "RegionModel.h"
#include "apb/Analysis/DataRegion.h"

namespace apb {

bool findResidence(RegionModel &Parts, Provenance &Pointers, DataRegion &Out);

} // namespace apb

#endif
