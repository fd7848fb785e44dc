// The elements of an array that a loop touches, from its subscripts and the
// headers of the loops around them.

#ifndef APB_LIB_READER_ACCESSES_H
#define APB_LIB_READER_ACCESSES_H

#include "Values.h"
#include "apb/Snapshot/Snapshot.h"

namespace apb::reader {

/// Whether \p Each touches the memory that a list item with \p Base names.
bool touches(const Use &Each, llvm::StringRef Base, bool HasSections);

std::vector<snapshot::Access> accessesOf(const Outline &Function,
                                         const Scope &Loop,
                                         llvm::ArrayRef<const Use *> Outer,
                                         const snapshot::Item &Target,
                                         Values &Known);

/// Of the loops around \p Inner, outermost first. Empty unless all are known,
/// and \p Used vary with nothing but their indices.
std::vector<snapshot::IndexRange> rangesAround(const Outline &Function,
                                               const Scope &Inner,
                                               llvm::ArrayRef<Value> Used,
                                               Values &Known);

} // namespace apb::reader

#endif
