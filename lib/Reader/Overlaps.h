// What a loop without a barrier shares with the code that follows it.

#ifndef APB_LIB_READER_OVERLAPS_H
#define APB_LIB_READER_OVERLAPS_H

#include "Binding.h"
#include "apb/Snapshot/Snapshot.h"

namespace apb::reader {

/// As snapshot::Directive::Overlaps.
std::vector<std::string> overlapsOf(const Binding &Bound,
                                    const Outline &Function,
                                    const snapshot::Sharing &Shares,
                                    Digests &Code);

} // namespace apb::reader

#endif
