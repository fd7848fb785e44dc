// Gives a reference the names that a candidate has for its variables, so that
// the rules, and their reasons, can go by name.

#ifndef APB_LIB_JUDGE_RENAMING_H
#define APB_LIB_JUDGE_RENAMING_H

#include "Matching.h"

namespace apb::judge {

/// The loops of \p Reference in order; nothing if no variable was renamed.
std::optional<std::vector<snapshot::Loop>> renamedLoops(const Side &Reference,
                                                        const Matching &Pairs);

} // namespace apb::judge

#endif
