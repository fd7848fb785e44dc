#include "Order.h"
#include "Precedence.h"
#include <set>

namespace apb::check {

static constexpr size_t IterationsShown = 16;

namespace {
struct LoopOrder {
  uint64_t Loop = 0;
  size_t Count = 0;
  std::vector<Identity> First;
};
} // namespace

/// For the first run of each loop, by its site.
static std::map<uint32_t, LoopOrder> Orders;

static Party partyOf(uint32_t Number) {
  const Event &Own = Events[Number];
  Party Result{tagOf(Own.Site, Own.Is == Event::Kind::Write ? WriteBit : 0)};
  for (uint32_t In = Own.Unit; In != 0; In = Units[In].Parent)
    Result.Path.insert(Result.Path.begin(), Units[In].Who);
  return Result;
}

/// The reads that only decide branches, and that their unit later repeats.
static std::vector<bool> findRepeatedReads() {
  Relevance Data(/*Branches=*/false);
  std::vector<bool> Found(Events.size());
  std::set<std::pair<uint32_t, uintptr_t>> ReadLater;
  for (uint32_t Number = Events.size(); --Number > 0;)
    if (const Event &Own = Events[Number]; Own.Is == Event::Kind::Read)
      Found[Number] = !ReadLater.emplace(Own.Unit, Own.Address).second &&
                      !Data.OfEvents[Number] && Own.Choice == 0;
  return Found;
}

static void reportCycle(const Relevance &Matters,
                        const std::vector<Edge> &Cycle) {
  Finding &Found = finding(findingFor(Fault::Cycle, 0, 0));
  for (const Edge &Next : Cycle)
    if (Next.Earlier != 0)
      Found.Parties.insert(Found.Parties.end(),
                           {partyOf(Next.Earlier), partyOf(Next.Later)});
  std::vector<bool> Repeated = findRepeatedReads();
  std::vector<bool> Counts = Matters.OfEvents;
  for (size_t Number = 0; Number < Counts.size(); ++Number)
    Counts[Number] = Counts[Number] && !Repeated[Number];
  if (!Precedence(Matters, Counts).cycle().empty())
    return;
  for (const Edge &Next : Cycle)
    for (uint32_t Number : {Next.Earlier, Next.Later})
      if (Repeated[Number] &&
          std::ranges::count(Found.Optional, Events[Number].Site) == 0)
        Found.Optional.push_back(Events[Number].Site);
}

/// A test under `if (APB_ND)` that could have ended its iteration may go by an
/// old value. That is harmless only if the work that it lets through leaves the
/// focus alone until it has looked again.
static void checkSkippedWork(const Relevance &Matters) {
  struct Test {
    uint32_t Read = 0, Overwrite = 0, Effect = 0;
  };
  // By address, then by unit.
  std::map<uintptr_t, std::map<uint32_t, Test>> Open;
  std::unordered_map<uint32_t, std::set<uintptr_t>> Tested;
  for (uint32_t Number = 1; Number < Events.size(); ++Number) {
    const Event &Own = Events[Number];
    if ((Own.Flags & Event::IsShared) == 0)
      continue;
    if (!Matters.isKept(Own)) {
      if (Own.Is == Event::Kind::Read && Choices[Own.Choice].MayJump) {
        Open[Own.Address][Own.Unit] = {Number};
        Tested[Own.Unit].insert(Own.Address);
      }
      continue;
    }
    if (auto Readers = Open.find(Own.Address); Readers != Open.end()) {
      auto Mine = Readers->second.extract(Own.Unit);
      if (Mine && Mine.mapped().Overwrite != 0 && Mine.mapped().Effect != 0) {
        const Test &Stale = Mine.mapped();
        finding(findingFor(Fault::SkippedEffect, 0, 0)).Parties = {
            partyOf(Stale.Read), partyOf(Stale.Overwrite),
            partyOf(Stale.Effect)};
        return;
      }
      Tested[Own.Unit].erase(Own.Address);
      if (Own.Is == Event::Kind::Write)
        for (auto &[Reader, Pending] : Readers->second)
          Pending.Overwrite = Number;
    }
    if (Own.Is == Event::Kind::Write && Own.Choice == 0 &&
        isInFocus(Own.Address))
      for (uintptr_t Address : Tested[Own.Unit])
        Open[Address][Own.Unit].Effect = Number;
  }
}

/// What an iteration finds in a private copy depends on the schedule, so it
/// must not flow into a result that the iteration writes.
static void checkCarriedCopies(const Relevance &Matters) {
  std::vector<uint32_t> Carried(Events.size());
  for (uint32_t Number = 1; Number < Events.size(); ++Number) {
    const Event &Own = Events[Number];
    uint32_t Read = Carried[Number] =
        (Own.Flags & Event::IsCarried) != 0
            ? Number
            : std::max(Carried[Own.Sources[0]], Carried[Own.Sources[1]]);
    if (Read == 0 || Own.Is != Event::Kind::Write ||
        (Own.Flags & Event::IsShared) == 0 || !Matters.OfEvents[Number] ||
        Own.Unit != Events[Read].Unit ||
        (__apb_sites[Own.Site].Flags & SiteFacts::InClause) != 0)
      continue;
    Finding &Found = finding(findingFor(Fault::CarriedResult, 0, 0));
    Found.Variable = Events[Read].Value;
    Found.Parties = {partyOf(Number), partyOf(Read)};
    return;
  }
}

static void checkSourceOrder(const Precedence &Graph) {
  for (const Edge &Next : Graph.edges()) {
    const Unit &From = Units[Next.From], &To = Units[Next.To];
    bool IsOneLoop =
        From.Loop != 0 && From.Loop == To.Loop && From.Who.Site == To.Who.Site;
    bool AreTasks = From.Who.Is == Role::Task && To.Who.Is == Role::Task;
    bool AreTeams = From.Who.Is == Role::Team && To.Who.Is == Role::Team &&
                    From.Who.Site == To.Who.Site;
    if (Next.Earlier == 0 || (!IsOneLoop && !AreTasks && !AreTeams) ||
        From.Who.Number <= To.Who.Number)
      continue;
    if (Finding &Found = finding(findingFor(Fault::OutOfOrder, 0, To.Who.Site));
        Found.Parties.empty())
      Found.Parties = {partyOf(Next.Earlier), partyOf(Next.Later)};
  }
}

void findSequentialOrder() {
  if ((__apb_mode & TracesOrder) == 0 || hasFindings())
    return;
  Started = false;
  Relevance Matters(/*Branches=*/true);
  Precedence Graph(Matters, Matters.OfEvents);
  if (std::vector<Edge> Cycle = Graph.cycle(); !Cycle.empty())
    return reportCycle(Matters, Cycle);
  checkSkippedWork(Matters);
  checkCarriedCopies(Matters);
  if ((__apb_mode & SourceOrder) != 0)
    checkSourceOrder(Graph);
  for (uint32_t Number : Graph.order()) {
    const Unit &Next = Units[Number];
    if (Next.Loop == 0)
      continue;
    LoopOrder &Own =
        Orders.try_emplace(Next.Who.Site, LoopOrder{Next.Loop}).first->second;
    if (Own.Loop == Next.Loop && Own.Count++ < IterationsShown)
      Own.First.push_back(Next.Who);
  }
}

void logOrders(FILE *Out) {
  logList(Out, "orders", Orders, [&](const auto &Entry) {
    std::fputc('{', Out);
    logList(Out, "first", Entry.second.First,
            [&](const Identity &Who) { logIdentity(Out, Who); });
    std::fprintf(Out, R"("count": %zu})", Entry.second.Count);
  });
}

} // namespace apb::check
