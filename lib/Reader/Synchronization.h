// How the iterations of a loop are kept apart from each other and from the code
// around them: blocks that protect shared memory, and barriers.

#ifndef APB_LIB_READER_SYNCHRONIZATION_H
#define APB_LIB_READER_SYNCHRONIZATION_H

#include "Binding.h"
#include "apb/Snapshot/Snapshot.h"

namespace apb::reader {

/// Fills in the blocks and protections of \p Result, whose roles are known.
/// Memory that only gets protected updates of one kind becomes a reduction.
void addProtections(const Binding &Bound, const Outline &Function,
                    llvm::ArrayRef<const Use *> Outer,
                    const clang::ASTContext &Context, snapshot::Loop &Result);

/// As snapshot::Directive::Overlaps.
std::vector<std::string> overlapsOf(const Binding &Bound,
                                    const Outline &Function,
                                    const snapshot::Sharing &Shares);

/// As snapshot::Loop::Replicated.
std::vector<std::string> replicatedWrites(const Outline &Function,
                                          const Scope &Loop);

} // namespace apb::reader

#endif
