// A strand is a stretch of one logical thread with one stamp and one set of
// locks. The memory's history names strands, and those that it no longer names
// are dropped, so their number follows the program's data.

#ifndef APB_LIB_CHECK_RUNTIME_STRANDS_H
#define APB_LIB_CHECK_RUNTIME_STRANDS_H

#include "Executor.h"

namespace apb::check {

struct Strand {
  Stamp When = 0;
  StrandID Parent = 0;
  uint32_t Lockset = 0;
  Identity Who;
};

/// A strand, followed by a Tag.
using Record = uint64_t;
constexpr StrandID strandOf(Record Access) { return Access >> TagBits; }
constexpr Tag tagIn(Record Access) { return Access & ((1 << TagBits) - 1); }

/// Every strand below this one is ordered before all that run.
extern StrandID Floor;
/// From Floor on.
extern std::vector<Strand> Strands;
/// The running strand, or 0 until it is needed.
extern StrandID Running;

inline const Strand &strand(StrandID ID) { return Strands[ID - Floor]; }
StrandID beginStrand();
inline StrandID thisStrand() { return Running != 0 ? Running : beginStrand(); }
inline void endStrand() { Running = 0; }

/// Call it where all accesses so far are ordered before all later ones.
void forgetAccesses();

std::vector<Identity> pathOf(const Executor &Thread);
Party partyOf(Record Access);
/// The running thread, at \p Access.
Party thisParty(Tag Access);

} // namespace apb::check

#endif
