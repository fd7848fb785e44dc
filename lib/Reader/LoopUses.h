// What a loop does to memory from outside it, as seen from outside the
// constructs that are nested in it.

#ifndef APB_LIB_READER_LOOPUSES_H
#define APB_LIB_READER_LOOPUSES_H

#include "Outline.h"
#include "apb/Snapshot/Snapshot.h"

namespace apb::reader {

/// Whether the construct \p Around makes copies of the variable of \p Each, and
/// leaves the original as it was.
bool privatizes(const Outline &Function, const Scope &Around, const Use &Each);

/// The uses in \p Span that reach memory which is declared outside it, or lies
/// behind a pointer. The constructs in it, apart from \p Except, hide what they
/// privatize.
std::vector<const Use *> outerUses(const Outline &Function, const Scope &Span,
                                   const Scope *Except = nullptr);

/// Only for a loop that \p IsParallel are the lists after Calls filled in.
snapshot::Uses summarize(const Outline &Function, const Scope &Loop,
                         llvm::ArrayRef<const Use *> Outer, bool IsParallel);

/// As snapshot::Loop::Names.
std::vector<std::string> namesIn(const Outline &Function, const Scope &Loop);

/// Whether each iteration of \p Loop reaches other memory by \p Each, because
/// a subscript is its index plus what the loop does not change.
bool isOwnElement(const Outline &Function, const Scope &Loop, const Use &Each);

} // namespace apb::reader

#endif
