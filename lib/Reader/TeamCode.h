// The races in the code of a parallel region that lies outside its shared
// loops.

#ifndef APB_LIB_READER_TEAMCODE_H
#define APB_LIB_READER_TEAMCODE_H

#include "Binding.h"
#include "apb/Snapshot/Snapshot.h"

namespace apb::reader {

/// As snapshot::Loop::Replicated.
std::vector<std::string> replicatedWrites(const Outline &Function,
                                          const Scope &Loop,
                                          const Program &Unit);

/// As snapshot::Loop::Races, each with the loop that it is reported at.
std::vector<std::pair<const Scope *, std::string>>
racesOf(const Outline &Function);

} // namespace apb::reader

#endif
