// Whether an inspection's answer holds for all iterations of an enclosing loop.
//
//   for (t = 0; t < steps; t++)       // changes x, but not column
//     for (i = 0; i < n; i++)
//       y[i] = x[column[i]];

#ifndef APB_LIB_ANALYSIS_HOISTING_H
#define APB_LIB_ANALYSIS_HOISTING_H

#include "Inspector.h"
#include "Provenance.h"

namespace apb {

/// Whether nothing in \p Outer, or in what it calls, changes \p Data.
bool leavesAlone(const SourceLoop &Outer, const InspectedData &Data,
                 Surroundings &Around, Provenance &Pointers);

/// Where the pointer to \p Within may come from.
Provenance::Roots rootsOf(const Object &Within);

} // namespace apb

#endif
