#include "Updates.h"
#include "Locks.h"

namespace apb::check {

namespace {
struct Reading {
  uintptr_t Address = 0;
  Tag Access = 0;
  uint64_t Block = 0;
  /// The logical thread, and its team's barriers so far.
  Stamp Since = 0;
  unsigned Barriers = 0;
  /// When the value was written, or 0 if that was before any that matters.
  Stamp Written = 0;
};
} // namespace

/// The latest reads of all threads. A collision only loses one.
static std::array<Reading, 1 << 14> Readings;

void checkUpdate(uintptr_t Address, Tag Access) {
  if ((__apb_mode & TracesOrder) != 0 || Self->IsCombining)
    return;
  Record Last = 0;
  if (const auto *Page = Memory.find(Address))
    Last = Page->Cells[(Address % Shadow<Cell>::PageSize) >> Page->Shift].Write;
  Stamp Written = strandOf(Last) >= Floor ? strand(strandOf(Last)).When : 0;
  Reading &Slot =
      Readings[scramble(Address ^ (Self->Serial << 48)) % Readings.size()];
  if ((Access & WriteBit) == 0) {
    Slot = {Address, Access, currentBlock(), Self->Since, Self->Crew.Barriers,
            Written};
    return;
  }
  if (Slot.Address != Address || Slot.Since != Self->Since)
    return;
  Slot.Address = 0;
  if (Slot.Barriers != Self->Crew.Barriers || Self->IsExchanging ||
      Slot.Block == currentBlock() || Written == 0 || Written == Slot.Written ||
      Written >> TimeBits == Self->Since >> TimeBits ||
      (factsOf(Access).Flags & SiteFacts::StoresConstant) != 0)
    return;
  if (Finding &Found = finding(findingAt(Fault::LostUpdate, Address, Access));
      Found.Parties.empty())
    Found.Parties = {thisParty(Slot.Access), partyOf(Last), thisParty(Access)};
}

} // namespace apb::check
