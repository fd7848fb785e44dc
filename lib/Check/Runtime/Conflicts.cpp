#include "Conflicts.h"
#include "Locks.h"

namespace apb::check {

namespace {
struct Conflict {
  Cell &Own;
  uintptr_t Address;
  Record Old;
  Tag Access;
  const Strand &Earlier = strand(strandOf(Old));

  bool isProtected() const {
    return (Old & Access & AtomicBit) != 0 ||
           shareLock(Earlier.Lockset, Self->Lockset);
  }

  /// The iteration of the loop at \p Site that the earlier access was in.
  const Identity *earlierIteration(uint32_t Site) const {
    for (const Strand *In = &Earlier;; In = &strand(In->Parent)) {
      if (In->Who.Site == Site &&
          (In->Who.Is == Role::Iteration || In->Who.Is == Role::Lane))
        return &In->Who;
      if (In->Parent < Floor)
        return nullptr;
    }
  }

  void report(unsigned Traits, int64_t Distance = 0) const {
    static std::unordered_map<uint64_t, size_t> BySites;
    auto [Entry, IsNew] =
        BySites.try_emplace((uint64_t{tagIn(Old)} << 32) | Access);
    if (IsNew)
      Entry->second = findingAt(Fault::Race, Address, Access);
    Finding &Found = finding(Entry->second);
    Update Op = factsOf(Access).Op;
    if (Op == Update::None || Op != factsOf(tagIn(Old)).Op)
      Traits |= NotOnlyUpdates;
    if ((Old & WriteBit) != 0)
      Traits |= (Access & WriteBit) != 0 ? Overwrites : Flows;
    if (!Self->Held.empty() && Earlier.Lockset != 0)
      Traits |= BothLocked;
    // A value that goes astray says more than two writes do.
    if (Found.Parties.empty() || (Traits & ~Found.Traits & Flows) != 0)
      Found.Parties = {partyOf(Old), thisParty(Access)};
    Found.Traits |= Traits;
    if (Found.Amount == 0 || Distance < Found.Amount)
      Found.Amount = Distance;
    if ((Access & WriteBit) != 0 && (Own.Flags & ~Cell::Raced) == 0) {
      Own.blame(Cell::Raced, Entry->second);
      Memory.flag(Address);
    }
  }

  /// The memory is private to the iterations, so it must not pass between them.
  void checkCarried(const Executor &Thread) const {
    if ((Own.Flags & Cell::Strict) == 0 || (Access & WriteBit) != 0 ||
        Thread.IsAware || Thread.IsInformed || Thread.Levels.empty() ||
        (factsOf(Access).Flags &
         (SiteFacts::InClause | SiteFacts::Preserves | SiteFacts::Copies)) != 0)
      return;
    if (Finding &Found =
            finding(findingAt(Fault::CarriedCopy, Address, Access));
        Found.Parties.empty())
      Found.Parties = {partyOf(Old), thisParty(Access)};
  }

  /// Whether it is a race between the lanes of \p In, which run \p Now.
  bool racesAcrossLanes(const Level &In, const Identity &Now,
                        const Object *Holder) const {
    const Identity *Before = earlierIteration(Now.Site);
    const SiteFacts &First = factsOf(tagIn(Old));
    bool IsForward = (In.Flags & IsConcurrent) == 0 && First.Loop != 0 &&
                     First.Loop == factsOf(Access).Loop &&
                     siteOf(tagIn(Old)) < siteOf(Access);
    // A scan passes its sum from lane to lane.
    bool IsScan =
        ((First.Flags | factsOf(Access).Flags) & SiteFacts::InClause) != 0;
    if (!Before || IsForward || IsScan || (Old & Access & AtomicBit) != 0 ||
        areLanesInOrder(Earlier.Lockset, Self->Lockset) ||
        (Holder && Holder->Site == Now.Site))
      return false;
    int64_t Distance = Now.Number - Before->Number;
    if (In.SafeLength != 0 && static_cast<uint64_t>(Distance) >= In.SafeLength)
      return false;
    report(BetweenLanes, Distance);
    return true;
  }

  /// OpenMP gives equal iterations of loops with the same static schedule to
  /// the same thread.
  bool isSameStaticIteration(const Executor &Thread) const {
    if (Thread.Levels.empty() || (Thread.Levels.front().Flags & IsStatic) == 0)
      return false;
    const Identity &Now =
        Thread.Levels.size() > 1 ? Thread.Levels[1].Outside : Thread.Who;
    for (const Strand *In = &Earlier;; In = &strand(In->Parent)) {
      if (In->Who.Is == Role::Iteration && In->Who.Number == Now.Number &&
          (__apb_sites[In->Who.Site].Flags & SiteFacts::StaticLoop) != 0)
        return true;
      if (In->Parent < Floor)
        return false;
    }
  }

  /// \p Thread ran both sides: in the level \p Depth, or if that is past its
  /// levels, the earlier one in a loop that it has left.
  void judgeOwn(const Executor &Thread, size_t Depth) const {
    const Object *Holder = objectAt(Address);
    bool IsTemporary = Holder && Holder->Site == 0 && Holder->Variable == 0 &&
                       Holder->Maker != 0;
    bool IsPrivate = IsTemporary || (Holder && Holder->Maker == Thread.Serial);
    const Level *In =
        Depth < Thread.Levels.size() ? &Thread.Levels[Depth] : nullptr;
    const Identity &Now = Depth + 1 < Thread.Levels.size()
                              ? Thread.Levels[Depth + 1].Outside
                              : Thread.Who;
    if ((!In || (In->Shares && !In->IsChunk)) && !IsPrivate && !isProtected() &&
        (In || !isSameStaticIteration(Thread))) {
      // Another thread might have used other memory. Only a run that gives the
      // iterations to different threads can tell.
      if (Holder && Holder->Maker < Thread.Serial && !Thread.IsAware &&
          !Thread.IsInformed)
        return report(0);
      ScheduleMatters = true;
    }
    if (In && In->Lanes && !IsTemporary && racesAcrossLanes(*In, Now, Holder))
      return;
    if (Holder && Holder->Site == Now.Site &&
        (!In || !In->IsChunk || In->Lanes))
      checkCarried(Thread);
  }

  void judge() const {
    for (const Executor *Thread = Self; Thread; Thread = Thread->Enclosing) {
      for (size_t Depth = Thread->Levels.size(); Depth-- > 0;)
        if (const Level &In = Thread->Levels[Depth];
            Earlier.When - In.Start <= Thread->Line.Now - In.Start ||
            In.Joined.contains(Earlier.When))
          return judgeOwn(*Thread, Depth);
      if (Thread->Ran.contains(Earlier.When))
        return judgeOwn(*Thread, Thread->Levels.size());
    }
    if (!isProtected())
      report(0);
  }
};
} // namespace

void judgeConflict(Cell &Own, uintptr_t Address, Record Old, Tag Access) {
  if ((Old & Access & AtomicBit) == 0)
    Conflict{Own, Address, Old, Access}.judge();
}

} // namespace apb::check
