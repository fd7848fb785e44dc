#include "Precedence.h"
#include "Shadow.h"
#include <queue>

namespace apb::check {

namespace {
/// The events on some memory come in runs: reads, updates that commute, or one
/// write. Each event follows all of the run before its own.
struct Runs {
  uint32_t Last, Before;
  uint8_t Kind;
  bool Matters;
};

struct Link {
  uint32_t Event, Next;
};
} // namespace

static constexpr uint8_t Reading = 0, Writing = UINT8_MAX;

static uint8_t kindOf(const Event &Own) {
  Update Op = __apb_sites[Own.Site].Op;
  bool IsRounded = (__apb_sites[Own.Site].Flags & SiteFacts::Rounds) != 0;
  if (Op != Update::None && !(IsRounded && (__apb_mode & SourceOrder) != 0))
    return static_cast<uint8_t>(Op);
  return Own.Is == Event::Kind::Read ? Reading : Writing;
}

/// An `if (APB_ND)` that only does compare-and-swap, and leaves nothing for its
/// own thread, helps another operation along. Any thread could have done that,
/// so it gets a unit of its own.
static std::vector<uint32_t> findHelps(const Relevance &Matters) {
  enum : uint8_t { Helps = 1, DoesMore = 2 };
  std::vector<uint8_t> Effects(Choices.size());
  std::vector<uint32_t> Found(Choices.size());
  for (uint32_t Number = 1; Number < Events.size(); ++Number) {
    const Event &Own = Events[Number];
    for (uint32_t In = Own.Choice; In != 0; In = Choices[In].Parent) {
      Found[In] = Own.Unit != 0 ? Own.Unit : Found[In];
      if (Own.Is == Event::Kind::Write && (Own.Flags & Event::IsShared) != 0)
        Effects[In] |= (Own.Flags & Event::IsExchange) != 0 ? Helps : DoesMore;
    }
  }
  // A join belongs to no choice, so it stands for the one that it comes from.
  std::vector<uint32_t> Local(Events.size());

  for (uint32_t Number = 1; Number < Events.size(); ++Number) {
    const Event &Own = Events[Number];
    uint32_t From = std::max(Local[Own.Sources[0]], Local[Own.Sources[1]]);
    bool Escapes = (Own.Is != Event::Kind::Join && Matters.OfEvents[Number] &&
                    !isWithin(Own.Choice, From));
    Local[Number] =
        Own.Is == Event::Kind::Join ? From
        : Own.Is == Event::Kind::Write && (Own.Flags & Event::IsShared) == 0
            ? Own.Choice
            : 0;
    if (Escapes)
      Effects[From] |= DoesMore;
    if ((Own.Flags & Event::Steers) != 0)
      Effects[Local[Number]] |= DoesMore;
  }
  Found[0] = 0;
  for (uint32_t Number = 1; Number < Choices.size(); ++Number) {
    uint32_t Own = std::exchange(Found[Number], Found[Choices[Number].Parent]);
    if (Found[Number] == 0 && Effects[Number] == Helps &&
        !Choices[Number].Jumps && Matters.OfChoices[Number]) {
      Found[Number] = Units.size();
      Units.push_back({Units[Own].Parent, Units[Own].Depth, 0, Units[Own].Who});
    }
  }
  return Found;
}

/// A read that its unit repeats, and with the same value, might as well have
/// been done then. What other threads did in between has been undone.
static std::vector<bool> withoutConfirmedReads(std::vector<bool> Counts) {
  std::map<std::pair<uint32_t, uintptr_t>, uint32_t> LastReads;
  for (uint32_t Number = 1; Number < Events.size(); ++Number) {
    const Event &Own = Events[Number];
    if ((Own.Flags & Event::IsShared) == 0 || Own.Size > sizeof Own.Value ||
        (Own.Is == Event::Kind::Read && !Counts[Number]))
      continue;
    uint32_t &Last = LastReads[{Own.Unit, Own.Address}];
    if (Last != 0 && Own.Is == Event::Kind::Read &&
        Events[Last].Choice == Own.Choice && kindOf(Own) == Reading &&
        Events[Last].Size == Own.Size && Events[Last].Value == Own.Value)
      Counts[Last] = false;
    Last = Own.Is == Event::Kind::Read ? Number : 0;
  }
  return Counts;
}

Precedence::Precedence(const Relevance &Matters,
                       const std::vector<bool> &Counts)
    : Helps(findHelps(Matters)) {
  Leaving.resize(Units.size());
  for (uint32_t Number = 1; Number < Units.size(); ++Number)
    if (uint32_t Before = Units[Number].Previous;
        Before != 0 && Units[Before].Parent == Units[Number].Parent) {
      Leaving[Before].push_back(Edges.size());
      Edges.push_back({Before, Number});
    }
  addConflicts(withoutConfirmedReads(Counts), Matters);
  sort();
}

void Precedence::link(uint32_t Earlier, uint32_t Later) {
  auto UnitOf = [&](uint32_t Number) {
    const Event &Own = Events[Number];
    return Helps[Own.Choice] != 0 ? Helps[Own.Choice] : Own.Unit;
  };
  uint32_t From = UnitOf(Earlier), To = UnitOf(Later);
  while (Units[From].Parent != Units[To].Parent) {
    uint32_t &Deeper = Units[From].Depth > Units[To].Depth ? From : To;
    Deeper = Units[Deeper].Parent;
  }
  if (From == To ||
      (!Leaving[From].empty() && Edges[Leaving[From].back()].To == To))
    return;
  Leaving[From].push_back(Edges.size());
  Edges.push_back({From, To, Earlier, Later});
  charge(sizeof(Edge));
}

void Precedence::addConflicts(const std::vector<bool> &Counts,
                              const Relevance &Matters) {
  auto History = std::make_unique<Shadow<Runs>>();
  auto IsShared = [](const Event &Own) {
    return (Own.Flags & Event::IsShared) != 0;
  };
  // A write that nothing reads still counts where it could hide one that is
  // read.
  std::vector<bool> Interferes(Events.size());
  for (bool Backwards : {false, true}) {
    for (uint32_t Step = 1; Step < Events.size(); ++Step) {
      uint32_t Number = Backwards ? Events.size() - Step : Step;
      const Event &Own = Events[Number];
      if (Own.Is == Event::Kind::Renewal)
        History->clear(Own.Address, Own.Size);
      else if (IsShared(Own) && Matters.isKept(Own))
        History->forEach(Own.Address, Own.Size,
                         [&](Runs &Cell, uintptr_t, size_t) {
                           Cell.Matters |= Counts[Number];
                           Interferes[Number] =
                               Interferes[Number] ||
                               (Cell.Matters && Own.Is == Event::Kind::Write);
                         });
    }
    History->sweep([](Runs &Cell) { Cell = {}; });
  }

  std::vector<Link> Links(1);
  for (uint32_t Number = 1; Number < Events.size(); ++Number) {
    const Event &Own = Events[Number];
    if (Own.Is == Event::Kind::Renewal)
      History->clear(Own.Address, Own.Size);
    if (!IsShared(Own) || (!Counts[Number] && !Interferes[Number]))
      continue;
    uint8_t Kind = kindOf(Own);
    History->forEach(Own.Address, Own.Size, [&](Runs &Cell, uintptr_t, size_t) {
      if (Kind != Cell.Kind || Kind == Writing)
        Cell = {0, Cell.Last, Kind};
      else if (const Event &Last = Events[Links[Cell.Last].Event];
               Last.Unit == Own.Unit && Last.Choice == Own.Choice)
        return;
      for (uint32_t At = Cell.Before; At != 0; At = Links[At].Next)
        link(Links[At].Event, Number);
      Links.push_back({Number, Cell.Last});
      Cell.Last = Links.size() - 1;
    });
  }
}

void Precedence::sort() {
  std::vector<uint32_t> Waiting(Leaving.size());
  for (const Edge &Next : Edges)
    ++Waiting[Next.To];
  // Where it is free, the order is the source's.
  using Rank = std::pair<int64_t, uint32_t>;
  std::priority_queue<Rank, std::vector<Rank>, std::greater<>> Ready;
  auto Offer = [&](uint32_t Number) {
    if (Waiting[Number] == 0)
      Ready.emplace(Units[Number].Loop != 0 ? Units[Number].Who.Number : -1,
                    Number);
  };
  for (uint32_t Number = 0; Number < Leaving.size(); ++Number)
    Offer(Number);
  IsPlaced.resize(Leaving.size());
  while (!Ready.empty()) {
    uint32_t Next = Ready.top().second;
    Ready.pop();
    Order.push_back(Next);
    IsPlaced[Next] = true;
    for (uint32_t Position : Leaving[Next]) {
      --Waiting[Edges[Position].To];
      Offer(Edges[Position].To);
    }
  }
}

std::vector<Edge> Precedence::shortestCycle(uint32_t Through) const {
  std::unordered_map<uint32_t, const Edge *> ReachedBy;
  for (std::deque<uint32_t> Pending = {Through}; !ReachedBy.contains(Through);
       Pending.pop_front())
    for (uint32_t Position : Leaving[Pending.front()])
      if (ReachedBy.try_emplace(Edges[Position].To, &Edges[Position]).second)
        Pending.push_back(Edges[Position].To);
  std::vector<Edge> Found = {*ReachedBy[Through]};
  while (Found.back().From != Through)
    Found.push_back(*ReachedBy[Found.back().From]);
  std::ranges::reverse(Found);
  return Found;
}

std::vector<Edge> Precedence::cycle() const {
  // Each unit that has no place comes after another such unit.
  std::vector<uint32_t> After(Leaving.size());
  uint32_t Unit = 0;
  for (const Edge &Next : Edges)
    if (!IsPlaced[Next.From] && After[Next.To] == 0) {
      After[Next.To] = Next.From;
      Unit = Unit == 0 ? Next.To : Unit;
    }
  if (Unit == 0)
    return {};
  for (std::vector<bool> Seen(Leaving.size()); !Seen[Unit]; Unit = After[Unit])
    Seen[Unit] = true;
  std::vector<Edge> Best = shortestCycle(Unit);
  for (const Edge &Next : std::vector(Best))
    if (Best.size() > 2)
      if (std::vector<Edge> Other = shortestCycle(Next.To);
          Other.size() < Best.size())
        Best = std::move(Other);
  return Best;
}

} // namespace apb::check
