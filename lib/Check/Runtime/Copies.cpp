#include "Copies.h"

namespace apb::check {

namespace {
struct Copy {
  size_t Size = 0;
  unsigned Flags = 0;
  uint32_t Variable = 0, Site = 0;
  uintptr_t Original = 0;
  /// The same for all threads' copies in one run of a loop.
  uint32_t Instance = 0;
};
} // namespace

/// By address.
static std::map<uintptr_t, Copy> Copies;

static void lose(uintptr_t Address, size_t Size, uint32_t Site,
                 uint32_t Instance) {
  Memory.forEach(
      Address, Size,
      [&](Cell &Own, uintptr_t, size_t) {
        if ((Own.Flags & Cell::Settled) == 0 || Own.Cause != Instance)
          Own.blame(Cell::Lost, Site);
      },
      /*Flag=*/true);
}

/// The last iteration's thread is about to assign its copy to the original.
static void writeBack(uintptr_t Begin, const Copy &Last, uintptr_t Address,
                      size_t Size) {
  enum class Holds : uint8_t { LastValue, FirstValue, Nothing };
  std::vector<std::tuple<uintptr_t, size_t, Holds>> Parts;
  Memory.forEach(Address, Size, [&](Cell &Own, uintptr_t At, size_t Width) {
    bool IsEarlier =
        strandOf(Own.Write) >= Floor && Self->LastIteration != 0 &&
        Self->LastIteration - strand(strandOf(Own.Write)).When - 1 <
            Stamp{1} << (TimeBits - 1);
    Parts.emplace_back(At - Begin + Last.Original, Width,
                       (Own.Flags & Cell::Unnoted) != 0
                           ? ((Own.Flags & Cell::Unset) != 0
                                  ? Holds::Nothing
                                  : Holds::FirstValue)
                           : (IsEarlier ? Holds::Nothing : Holds::LastValue));
  });
  for (auto [At, Width, Value] : Parts)
    Memory.forEach(
        At, Width,
        [&, Value = Value](Cell &Own, uintptr_t, size_t) {
          if (Value == Holds::LastValue) {
            Own.blame(Cell::Settled, Last.Instance);
            Own.Flags &= ~Cell::Lost;
          } else if (Value == Holds::Nothing || (Own.Flags & Cell::Lost) != 0) {
            Own.blame(Cell::Lost | Cell::StaysLost, Last.Site);
          }
        },
        /*Flag=*/true);
}

static std::pair<const uintptr_t, Copy> *copyAt(uintptr_t Address,
                                                size_t Size) {
  auto After = Copies.upper_bound(Address);
  if (After == Copies.begin())
    return nullptr;
  auto &Found = *std::prev(After);
  return Address + Size <= Found.first + Found.second.Size ? &Found : nullptr;
}

static void checkWrite(uintptr_t Address, size_t Size, bool InClause) {
  bool IsFirst = false;
  Memory.forEach(Address, Size, [&](Cell &Own, uintptr_t, size_t) {
    IsFirst |= (Own.Flags & Cell::Unnoted) != 0;
    Own.Flags &=
        ~(Cell::Unset | Cell::StaysLost | Cell::Raced |
          ((Own.Flags & Cell::StaysLost) != 0 && InClause ? 0 : Cell::Lost));
  });
  auto *Found = IsFirst ? copyAt(Address, Size) : nullptr;
  if (!Found ||
      ((Found->second.Flags & OnlyInLoops) != 0 && Self->Levels.empty()))
    return;
  auto &[Begin, Written] = *Found;
  Memory.forEach(Address, Size, [](Cell &Own, uintptr_t, size_t) {
    Own.Flags &= ~Cell::Unnoted;
  });
  lose(Address - Begin + Written.Original, Size, Written.Site,
       Written.Instance);
}

void checkCopies(uintptr_t Address, size_t Size, Tag Access) {
  bool InClause = (factsOf(Access).Flags & SiteFacts::InClause) != 0;
  if ((Access & WriteBit) != 0)
    return checkWrite(Address, Size, InClause);
  size_t Unset = 0, Lost = 0;
  uint32_t Cause = 0;
  bool WritesBack = false;
  Memory.forEach(Address, Size, [&](Cell &Own, uintptr_t, size_t Width) {
    Unset += (Own.Flags & Cell::Unset) != 0 ? Width : 0;
    WritesBack |= (Own.Flags & Cell::WritesBack) != 0;
    if ((Own.Flags & Cell::Lost) != 0) {
      Lost += Width;
      Cause = Own.Cause;
    }
    if ((Own.Flags & Cell::Raced) != 0 && Concurrency == 0)
      finding(Own.Cause).Traits |= ReadAfterwards;
  });
  if (InClause) {
    if (auto *Found = WritesBack ? copyAt(Address, Size) : nullptr;
        Found && (Self->Levels.empty() || Self->Who.Site != Found->second.Site))
      writeBack(Found->first, Found->second, Address, Size);
    return;
  }
  bool IsLost = needsBytes(Lost, Size, Access);
  if (!IsLost && !needsBytes(Unset, Size, Access))
    return;
  auto *Unfilled = IsLost ? nullptr : copyAt(Address, 1);
  Finding &Found =
      finding(Unfilled ? findingFor(Fault::UnsetCopy, Unfilled->second.Variable,
                                    Self->Who.Site)
                       : findingAt(IsLost ? Fault::LostValue : Fault::UnsetCopy,
                                   Address, Access));
  if (Unfilled) {
    Cause = Unfilled->second.Site;
    Found.Variable = Unfilled->second.Variable;
  }
  if (Found.Parties.empty())
    Found.Parties = {{tagOf(Cause, 0)}, thisParty(Access)};
}

extern "C" {
/// The directive at \p Site has made this copy of \p Variable.
void __apb_copy(uintptr_t Address, size_t Size, uint32_t Variable,
                uint32_t Site, unsigned Flags) {
  if (Size == 0)
    return;
  // A copy that is not on this stack is announced in each iteration.
  bool IsKnown = false;
  Memory.forEach(Address, 1 << std::countr_zero(Address | Size | 8),
                 [&](Cell &Own, uintptr_t, size_t) {
                   IsKnown |= (Own.Flags & Cell::Private) != 0;
                 });
  if (IsKnown)
    return;
  uint32_t Set = Cell::Private |
                 ((Flags & StartsUnset) != 0 ? Cell::Unset : 0) |
                 ((Flags & IsStrict) != 0 ? Cell::Strict : 0);
  const Object *Original =
      (Flags & Loses) != 0 ? originalOf(Variable, Site) : nullptr;
  bool Follows =
      Original && Original->Size >= Size && !Original->contains(Address);
  if (Follows)
    Set |= Cell::Unnoted | ((Flags & IsLast) != 0 ? Cell::WritesBack : 0);
  Copies.erase(Copies.lower_bound(Address), Copies.lower_bound(Address + Size));
  unsigned Loop = Self->Given.Loops - (Self->Levels.empty() ? 0 : 1);
  Copies[Address] = {
      Size,
      Flags,
      Variable,
      Site,
      Follows ? Original->Begin : 0,
      static_cast<uint32_t>(scramble((Self->Crew.Serial << 32) + Loop))};
  Memory.forEach(
      Address, Size, [&](Cell &Own, uintptr_t, size_t) { Own.Flags |= Set; },
      /*Flag=*/true);
}

/// An access goes by the name of a reduction's copy, which starts at \p Begin.
void __apb_within(uintptr_t Address, size_t Size, uintptr_t Begin,
                  size_t Length, Tag Access) {
  if (Size == 0 || (Address >= Begin && Address + Size <= Begin + Length))
    return;
  finding(findingFor(Fault::OutsideSection, 0, Self->Who.Site)).Parties = {
      thisParty(Access)};
  stop(Stop::Enough);
}

/// The loop at \p Site counts with a copy of \p Variable.
void __apb_index(uint32_t Variable, uint32_t Site) {
  if (const Object *Original = originalOf(Variable, Site))
    lose(Original->Begin, Original->Size, Site, 0);
}
}

} // namespace apb::check
