// Names each finding by what it rests on, so that a verdict that a user records
// on it holds until one of the two loops changes.

#ifndef APB_LIB_JUDGE_FINGERPRINTS_H
#define APB_LIB_JUDGE_FINGERPRINTS_H

#include "Side.h"
#include <map>

namespace apb::judge {

/// Those of one comparison.
class Fingerprints {
public:
  // A side that lacks the loop or the call is null.
  void add(const Node *Wanted, const Node *Got, Judgement &Result);
  void add(const snapshot::Call *Wanted, const snapshot::Call *Got,
           Judgement &Result);

private:
  void add(const std::string &Subjects, Judgement &Result);

  std::map<uint64_t, unsigned> Seen;
};

void addFingerprints(const Side &Reference, const Side &Candidate,
                     llvm::MutableArrayRef<Judgement> Loops);

} // namespace apb::judge

#endif
