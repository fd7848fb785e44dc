// The races in the code of a parallel region that lies outside its shared
// loops, or between that code and a loop.

#ifndef APB_LIB_READER_RACES_H
#define APB_LIB_READER_RACES_H

#include "Outline.h"

namespace apb::reader {

/// As snapshot::Loop::Races, for the loops that they are reported at.
using Races = llvm::DenseMap<const Scope *, std::vector<std::string>>;

Races racesOf(const Outline &Function);

} // namespace apb::reader

#endif
