#include "Memory.h"
#include "Conflicts.h"
#include "Copies.h"
#include "Device.h"
#include "Locks.h"
#include "Updates.h"

namespace apb::check {

Shadow<Cell> Memory;

/// A thread that spins on a plain variable must let the others run.
static constexpr unsigned ReadsPerTurn = 1 << 20;
static unsigned ReadCount = 0;

static bool isOrdered(Record Old) {
  StrandID ID = strandOf(Old);
  return ID < Floor || ID == Running || Self->knows(strand(ID).When);
}

static bool isProtected(Record Old) {
  return (Old & AtomicBit) != 0 || strand(strandOf(Old)).Lockset != 0;
}

/// The first slot keeps the oldest access that is still concurrent, and the
/// second the newest. One that is protected gives way to one that is not.
[[gnu::always_inline]] static inline void remember(Cell &Own, Record New,
                                                   bool Protected) {
  auto &[Oldest, Newest] = Own.Others;
  if (strandOf(Oldest) < Floor ||
      (isOrdered(Oldest) && (!Protected || isProtected(Oldest))))
    Oldest = New;
  else if (!Protected || strandOf(Newest) < Floor || isProtected(Newest) ||
           !isProtected(Oldest))
    Newest = New;
}

[[gnu::always_inline]] static inline void
checkCell(Cell &Own, uintptr_t Address, Record New) {
  bool Writes = (New & WriteBit) != 0;
  bool Protected = (New & AtomicBit) != 0 || Self->Lockset != 0;
  if (Protected && !Writes && strandOf(Own.Write) >= Floor &&
      factsOf(tagIn(New)).Op == Update::None)
    learnFromLocks(strand(strandOf(Own.Write)).Lockset);
  if (!isOrdered(Own.Write))
    judgeConflict(Own, Address, Own.Write, tagIn(New));
  for (Record Old : Own.Others)
    if (((Old | New) & WriteBit) != 0 && !isOrdered(Old))
      judgeConflict(Own, Address, Old, tagIn(New));
  if (!Writes)
    return remember(Own, New, Protected);
  if (!Protected)
    Own.Others = {};
  else if (strandOf(Own.Write) >= Floor && strandOf(Own.Write) != Running)
    remember(Own, Own.Write, isProtected(Own.Write));
  Own.Write = New;
}

void checkRaces(uintptr_t Address, size_t Size, Tag Access) {
  Record New = (thisStrand() << TagBits) | Access;
  Memory.forEach(Address, Size, [&](Cell &Own, uintptr_t At, size_t) {
    checkCell(Own, At, New);
  });
}

void access(uintptr_t Address, size_t Size, Tag Access) {
  bool Flagged = false;
  Memory.forEachPage(Address, Size, [&](uintptr_t, size_t, auto &In) {
    Flagged |= In.Flagged;
  });
  if (Flagged)
    checkCopies(Address, Size, Access);
  if (Flagged || Self->OnDevice)
    checkDevice(Address, Size, Access);
  if (Concurrency == 0 || Unwatched::Count > 0)
    return;
  if ((Access & AtomicBit) != 0 || !Self->Held.empty())
    checkUpdate(Address, Access);
  checkRaces(Address, Size, Access);
}

/// Whether the flags of \p Own neither forbid the access nor change by it.
template <bool Writes> static bool isPlain(const Cell &Own, Tag Access) {
  constexpr uint32_t Neutral =
      Cell::Private | Cell::Strict | Cell::Settled | Cell::Attached;
  uint32_t Flags = Own.Flags & ~Neutral;
  if (!Self->OnDevice)
    return Flags == 0;
  if (Flags == Cell::Mapped && (Own.Flags & Cell::Attached) == 0 &&
      (factsOf(Access).Flags & SiteFacts::Followed) != 0)
    return false;
  return Flags == Cell::DeviceOwned ||
         Flags == (Cell::Mapped | Cell::HostStale) ||
         (!Writes && Flags == Cell::Mapped);
}

template <bool Writes>
[[gnu::always_inline]] static inline void plainAccess(uintptr_t Address,
                                                      size_t Size, Tag Access) {
  std::span<Cell> Cells = Memory.exactly(Address, Size);
  if (!IsWatched) {
    if (Cells.empty() ? Size > 8 || Memory.find(Address)
                      : (Cells.front().Flags | Cells.back().Flags) != 0)
      access(Address, Size, Access);
    return;
  }
  if (!Writes && ++ReadCount % ReadsPerTurn == 0 && Unwatched::Count == 0) {
    yield();
    return access(Address, Size, Access);
  }
  if (Cells.empty() || Concurrency == 0 || Unwatched::Count > 0 ||
      !Self->Held.empty() || !std::ranges::all_of(Cells, [&](const Cell &Own) {
        return isPlain<Writes>(Own, Access);
      }))
    return access(Address, Size, Access);
  Record New = (thisStrand() << TagBits) | Access;
  auto IsMine = [&](Record Old) {
    return ((Old ^ New) & ~Record{(1 << TagBits) - 1 - AtomicBit}) == 0;
  };
  for (Cell &Own : Cells)
    if (!IsMine(Own.Write) &&
        (Writes || (!IsMine(Own.Others[0]) && !IsMine(Own.Others[1]))))
      checkCell(Own, Address, New);
}

extern "C" {
void __apb_read(uintptr_t Address, size_t Size, Tag Access) {
  plainAccess<false>(Address, Size, Access);
}
void __apb_write(uintptr_t Address, size_t Size, Tag Access) {
  plainAccess<true>(Address, Size, Access);
}

/// A library may have given a value to all that follows \p Address.
void __apb_escape(uintptr_t Address) {
  const auto *Page = Memory.find(Address);
  const Object *In = Page && Page->Flagged ? objectAt(Address) : nullptr;
  if (!In)
    return;
  uint32_t Stale = Self->OnDevice ? Cell::DeviceStale : Cell::HostStale;
  Memory.forEachPage(
      Address, In->Begin + In->Size - Address,
      [&](uintptr_t Begin, size_t Size, auto &) {
        Memory.forEach(Begin, Size, [&](Cell &Own, uintptr_t, size_t) {
          Own.Flags &= ~(Cell::Unset | Cell::Strict | Cell::Lost | Stale);
        });
      });
}
}

} // namespace apb::check
