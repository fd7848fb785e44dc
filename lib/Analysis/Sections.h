// What a loop needs on a device: the least part of each array, and which way it
// must be copied. A section never reaches past memory that is known to exist.

#ifndef APB_LIB_ANALYSIS_SECTIONS_H
#define APB_LIB_ANALYSIS_SECTIONS_H

#include "Overlap.h"

namespace apb {

/// Fills in the model's LoopFacts::Sections, or reports obstacles. Returns the
/// bytes of each section.
MappedRanges findSections(Nest &Model, const Accesses &All, Inspector &Inspect);

/// Scalars go by value, and compilers copy their own constants.
bool needsNoSection(const Object &Within, const ObjectUse &Use, Nest &Model);

/// Sets \p Found and \p Range, unless it returns an obstacle.
std::optional<Reason> findSection(const Object &Within, const ObjectUse &Use,
                                  Nest &Model, Inspector &Inspect,
                                  Section &Found, MappedRange &Range);

/// The bytes that \p Part sends to a device and back.
Overhead transferOf(const Section &Part, const Object &Within, Nest &Model);

} // namespace apb

#endif
