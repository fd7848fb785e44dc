// What a loop needs on a device: the least part of each array, and which way it
// must be copied. A section never reaches past memory that is known to exist.

#ifndef APB_LIB_ANALYSIS_SECTIONS_H
#define APB_LIB_ANALYSIS_SECTIONS_H

#include "Overlap.h"

namespace apb {

/// Fills in the model's LoopFacts::Sections, or reports obstacles. Returns the
/// bytes of each section.
MappedRanges findSections(Nest &Model, const Accesses &All, Inspector &Inspect);

} // namespace apb

#endif
