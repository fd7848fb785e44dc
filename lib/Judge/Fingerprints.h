// Names each finding by what it rests on, so that a verdict that a user records
// on it holds until one of the two loops changes.

#ifndef APB_LIB_JUDGE_FINGERPRINTS_H
#define APB_LIB_JUDGE_FINGERPRINTS_H

#include "Side.h"

namespace apb::judge {

void addFingerprints(const Side &Reference, const Side &Candidate,
                     llvm::MutableArrayRef<Judgement> Loops);

} // namespace apb::judge

#endif
