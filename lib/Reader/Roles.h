// Gives each variable of an annotated loop the role that the clauses and the
// language's rules leave it with.

#ifndef APB_LIB_READER_ROLES_H
#define APB_LIB_READER_ROLES_H

#include "Binding.h"

namespace apb::reader {

/// \p Outer is what outerUses() gives for the loop.
snapshot::Sharing sharingOf(const Binding &Bound, const Outline &Function,
                            llvm::ArrayRef<const Use *> Outer, Values &Known);

bool isThreadPrivate(const Variable &Subject);

} // namespace apb::reader

#endif
