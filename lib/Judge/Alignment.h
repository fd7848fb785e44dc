// Pairs the loops of two lists in order, so that the pairs are most alike.

#ifndef APB_LIB_JUDGE_ALIGNMENT_H
#define APB_LIB_JUDGE_ALIGNMENT_H

#include "Side.h"

namespace apb::judge {

using Loops = std::vector<const Node *>;

/// Loops that have too little in common stay without a partner.
std::vector<std::pair<const Node *, const Node *>>
align(const Loops &Reference, const Loops &Candidate);

} // namespace apb::judge

#endif
