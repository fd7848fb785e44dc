// Enumerates executions. For one path of each thread, it lists each location's
// coherent histories, and then tries their combinations.

#include "Execution.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace apb::mixtest {
namespace {

/// For a read, the write that it reads; for a write, its place in the
/// coherence order, from 1.
using History = std::array<int8_t, MostEvents>;
constexpr int8_t Initial = -1;

/// Bytes that each event touches all or none of.
struct Cell {
  uint64_t Address;
  unsigned Size;
  Value Start;
  Set Events;
};

struct LocationHistories {
  SmallVector<unsigned, 2> Cells;
  Set Events;
  std::vector<History> Histories;
};

class Searcher {
public:
  Searcher(const Test &Of, ArrayRef<const ThreadPaths *> Threads, Search &How)
      : Of(Of), Threads(Threads), How(How), Chosen(Threads.size()),
        FirstEvents(Threads.size()), Cache(Threads.size()) {
    for (auto [Values, Thread] : zip(Cache, Threads))
      Values.resize(Thread->Terms.size());
  }

  Error run() {
    choosePaths(0);
    return Obstacle.empty() ? Error::success()
                            : make_error<NotModelled>(Obstacle);
  }

private:
  bool spend(int64_t Candidates = 1) {
    How.Budget -= Candidates;
    if (How.Budget < 0)
      Obstacle = "the test has more than 20 million candidate executions";
    return Obstacle.empty();
  }

  void choosePaths(unsigned Thread) {
    if (Thread == Threads.size())
      return searchPaths();
    for (const Path &Each : Threads[Thread]->Paths)
      if (Obstacle.empty() &&
          (Each.Ends != Path::Ending::LoopsOn || How.WatchesLoops)) {
        Chosen[Thread] = &Each;
        choosePaths(Thread + 1);
      }
  }

  void searchPaths() {
    if (!spend(10) || !makeEvents())
      return;
    HasProgramOrder = false;
    for (LocationHistories &Place : Places) {
      Current = &Place;
      chooseCell(0);
      if (Place.Histories.empty())
        return;
    }
    combine(0);
  }

  bool makeEvents() {
    SmallVector<uint64_t, 64> Cuts;
    for (const Path *Each : Chosen)
      for (const Access &Made : Each->Accesses)
        for (unsigned At = 0; Made.Size && At <= Made.Size; At += Made.Granule)
          Cuts.push_back(Made.Address + At);
    sort(Cuts);
    Cuts.erase(llvm::unique(Cuts), Cuts.end());

    X.Events.clear();
    for (unsigned Thread = 0; Thread < Chosen.size(); ++Thread) {
      FirstEvents[Thread].clear();
      for (auto [Index, Made] : enumerate(Chosen[Thread]->Accesses)) {
        auto Position = static_cast<unsigned>(Index);
        FirstEvents[Thread].push_back(X.Events.size());
        if (Made.Is == Direction::Fence)
          X.Events.push_back({&Made, Thread, Position});
        else
          for (const uint64_t *Cut = lower_bound(Cuts, Made.Address);
               *Cut < Made.Address + Made.Size; ++Cut)
            X.Events.push_back({&Made, Thread, Position, *Cut,
                                static_cast<unsigned>(Cut[1] - *Cut)});
      }
      FirstEvents[Thread].push_back(X.Events.size());
    }
    if (X.Events.size() > MostEvents) {
      Obstacle = "an execution has more than 64 events";
      return false;
    }
    makeCells();
    return true;
  }

  void makeCells() {
    X.R = X.W = X.F = {};
    Cells.clear();
    Places.assign(Of.Locations.size(), {});
    for (auto [Index, Each] : enumerate(X.Events)) {
      Direction Is = Each.Of->Is;
      (Is == Direction::Read    ? X.R
       : Is == Direction::Write ? X.W
                                : X.F)
          .add(Index);
      if (Is == Direction::Fence)
        continue;
      size_t Place = Each.Address / LocationStride - 1;
      unsigned &Home = CellOf[Index] = 0;
      while (Home < Cells.size() && Cells[Home].Address != Each.Address)
        ++Home;
      if (Home == Cells.size()) {
        Cells.push_back({Each.Address, Each.Size,
                         Of.Locations[Place].initialBytes(
                             Each.Address % LocationStride, Each.Size)});
        Places[Place].Cells.push_back(Home);
      }
      Cells[Home].Events.add(Index);
      Places[Place].Events.add(Index);
    }
  }

  /// The read that belongs to a write, on the same bytes.
  int partnerOf(unsigned Write) const {
    const Event &Each = X.Events[Write];
    if (Each.Of->Partner < 0)
      return -1;
    ArrayRef<unsigned> First = FirstEvents[Each.Thread];
    return static_cast<int>(First[Each.Of->Partner] + Write -
                            First[Each.Position]);
  }

  // Histories. One is built in coherence order: each step takes some thread's
  // next event, and a read reads the last write. So that each history comes
  // once, the reads of one write are taken in the order of their numbers.

  void chooseCell(unsigned Index) {
    if (Index < Current->Cells.size())
      return extend(Index, Cells[Current->Cells[Index]].Events, Initial, 0, {});
    Decided = Current->Events;
    // The model keeps the cells of one location from tearing. Asking it now
    // keeps the combinations few.
    if (spend() && meetsAssumptions(/*AllowUnknown=*/true) &&
        (Current->Cells.size() < 2 || isAllowed()))
      Current->Histories.push_back(Now);
    if (Current->Histories.size() > 1'000'000)
      spend(MostCandidates);
  }

  /// The event in \p Cell of the same single-copy atomic access, or -1.
  int siblingOf(unsigned Index, unsigned Cell) const {
    const Event &Each = X.Events[Index];
    for (unsigned Other : Cells[Cell].Events)
      if (X.Events[Other].Of == Each.Of &&
          X.Events[Other].Thread == Each.Thread &&
          X.Events[Other].Address / Each.Of->Granule ==
              Each.Address / Each.Of->Granule)
        return static_cast<int>(Other);
    return -1;
  }

  /// Whether taking \p Next now puts two accesses in another order than they
  /// have in the cell \p Before. Every machine's model forbids that.
  bool tears(unsigned Next, unsigned Before, Set Left, int8_t Last) const {
    int Sibling = siblingOf(Next, Before);
    if (Sibling < 0)
      return false;
    // A read that takes some bytes from its own thread may be early.
    if (X.R.has(Next) && Now[Sibling] != Initial &&
        X.Events[Now[Sibling]].Thread == X.Events[Next].Thread)
      return false;
    int8_t Place = placeOf(Sibling);
    for (unsigned Write : Left &X.W)
      if (int Other = siblingOf(Write, Before);
          Write != Next && Other >= 0 && Now[Other] <= Place)
        return true;
    int Source = Last == Initial ? -1 : siblingOf(Last, Before);
    return Source >= 0 && Now[Source] > Place;
  }

  /// A write's place in the coherence order, or that of a read's write.
  int8_t placeOf(unsigned Index) const {
    if (X.W.has(Index))
      return Now[Index];
    return Now[Index] == Initial ? int8_t{0} : Now[Now[Index]];
  }

  /// \p Open has the writes whose own reads are taken, but that are not yet.
  void extend(unsigned Index, Set Left, int8_t Last, unsigned LeastRead,
              Set Open) {
    if (Left.Bits == 0)
      return chooseCell(Index + 1);
    if (!spend())
      return;
    int Thread = -1;
    for (unsigned Next : Left) {
      if (std::exchange(Thread, X.Events[Next].Thread) ==
          static_cast<int>(X.Events[Next].Thread))
        continue;
      Set Itself = {uint64_t{1} << Next};
      if (Index > 0 && tears(Next, Current->Cells[Index - 1], Left, Last))
        continue;
      if (X.W.has(Next)) {
        bool Intrudes = false;
        for (unsigned Waiting : Open)
          Intrudes |= X.Events[Waiting].Thread != X.Events[Next].Thread;
        if (Intrudes)
          continue;
        Now[Next] = static_cast<int8_t>(Last == Initial ? 1 : Now[Last] + 1);
        extend(Index, Left - Itself, static_cast<int8_t>(Next), 0,
               Open - Itself);
      } else if (Next >= LeastRead) {
        Set Opened = Open;
        for (unsigned Write : Left &X.W)
          if (partnerOf(Write) == static_cast<int>(Next))
            Opened.add(Write);
        Now[Next] = Last;
        extend(Index, Left - Itself, Last, Next, Opened);
      }
    }
  }

  void combine(unsigned Index) {
    if (Index == Places.size())
      return tryCandidate();
    for (const History &Each : Places[Index].Histories) {
      if (!spend())
        return;
      for (unsigned At : Places[Index].Events)
        Now[At] = Each[At];
      combine(Index + 1);
    }
  }

  // Values. One is unknown if it needs a read that is not decided, or itself.

  std::optional<Value> valueOf(unsigned Thread, unsigned Index) {
    const Term &Each = Threads[Thread]->Terms[Index];
    if (Each.Is == Term::Form::Constant)
      return Each.Bits;
    auto &[Stamp, Known] = Cache[Thread][Index];
    if (std::exchange(Stamp, Round) == Round)
      return Known;
    Known = std::nullopt;
    if (Each.Is == Term::Form::Computed) {
      std::optional<Value> Left = valueOf(Thread, Each.Left);
      std::optional<Value> Right = valueOf(Thread, Each.Right);
      if (Left && Right)
        Known = apply(Each.Op, *Left, *Right);
      return Known;
    }
    Value Whole = 0;
    for (unsigned At = FirstEvents[Thread][Each.Left];
         At < FirstEvents[Thread][Each.Left + 1]; ++At) {
      std::optional<Value> Part = dataOf(At);
      if (!Part)
        return std::nullopt;
      Whole |= *Part << (X.Events[At].Address - X.Events[At].Of->Address) * 8;
    }
    return Known = Whole;
  }

  std::optional<Value> dataOf(unsigned Index) {
    if (X.R.has(Index)) {
      if (!Decided.has(Index))
        return std::nullopt;
      return Now[Index] == Initial ? Cells[CellOf[Index]].Start
                                   : dataOf(Now[Index]);
    }
    const Event &Write = X.Events[Index];
    std::optional<Value> Whole = valueOf(Write.Thread, Write.Of->Data);
    if (!Whole)
      return std::nullopt;
    return (*Whole >> (Write.Address - Write.Of->Address) * 8) &
           lowBits(Write.Size * 8);
  }

  bool meetsAssumptions(bool AllowUnknown) {
    ++Round;
    for (auto [Thread, Each] : enumerate(Chosen))
      for (auto [Condition, Holds] : Each->Assumptions) {
        std::optional<Value> Is = valueOf(Thread, Condition);
        if (Is ? (*Is != 0) != Holds : !AllowUnknown)
          return false;
      }
    return true;
  }

  Value lastValue(const Observable &Item) const {
    size_t Place = Item.Address / LocationStride - 1;
    Value Whole = Of.Locations[Place].initialBytes(
        Item.Address % LocationStride, Item.Size);
    for (unsigned Index : Places[Place].Cells) {
      const Cell &Part = Cells[Index];
      Set Writes = Part.Events & X.W;
      if (Part.Address >= Item.Address + Item.Size ||
          Part.Address + Part.Size <= Item.Address)
        continue;
      auto Align = [&](Value Bytes) {
        return Part.Address >= Item.Address
                   ? Bytes << (Part.Address - Item.Address) * 8
                   : Bytes >> (Item.Address - Part.Address) * 8;
      };
      for (unsigned Write : Writes)
        if (Now[Write] == popcount(Writes.Bits))
          Whole = (Whole & ~Align(lowBits(Part.Size * 8))) |
                  Align(X.Events[Write].Data);
    }
    return Whole;
  }

  void tryCandidate() {
    Decided = X.R | X.W;
    if (!meetsAssumptions(/*AllowUnknown=*/false))
      return;
    for (unsigned Index : Decided) {
      std::optional<Value> Data = dataOf(Index);
      if (!Data)
        return; // Out of thin air.
      X.Events[Index].Data = *Data;
    }
    for (const Path *Each : Chosen)
      if (Each->Ends != Path::Ending::Returns) {
        if (!isAllowed())
          return;
        if (Each->Ends == Path::Ending::LoopsOn)
          How.LoopsOn = true;
        else
          Obstacle = "a thread accesses memory outside the test's locations";
        return;
      }
    How.Ends = true;
    Outcome State;
    SmallVector<unsigned, 16> Taken(Threads.size());
    for (const Observable &Item : Of.Observables)
      State.push_back(
          lowBits(Item.Size * 8) &
          (Item.Thread < 0
               ? lastValue(Item)
               : *valueOf(Item.Thread,
                          Chosen[Item.Thread]->Results[Taken[Item.Thread]++])));
    if (How.Wants(State) && isAllowed())
      How.Found(State, X);
  }

  // Relations.

  void makeProgramOrder() {
    unsigned Count = X.Events.size();
    for (Relation *Each :
         {&X.Po, &X.Loc, &X.Ext, &X.Si, &X.Rmw, &X.Addr, &X.Data, &X.Ctrl})
      *Each = Relation(Count);
    for (unsigned To = 0; To < Count; ++To) {
      const Event &B = X.Events[To];
      if (int Read = partnerOf(To); Read >= 0)
        X.Rmw.add(Read, To);
      for (unsigned From = 0; From < Count; ++From) {
        const Event &A = X.Events[From];
        auto Relate = [&](Relation &In, bool Holds) {
          if (Holds)
            In.add(From, To);
        };
        Relate(X.Loc, A.Size && A.Address == B.Address);
        Relate(X.Ext, A.Thread != B.Thread);
        if (A.Thread != B.Thread)
          continue;
        Relate(X.Po, A.Position < B.Position);
        Relate(X.Si, A.Position == B.Position &&
                         (!A.Size || A.Address / A.Of->Granule ==
                                         B.Address / A.Of->Granule));
        Relate(X.Addr, Set{B.Of->AddressFrom}.has(A.Position));
        Relate(X.Data, Set{B.Of->DataFrom}.has(A.Position));
        Relate(X.Ctrl, Set{B.Of->ControlFrom}.has(A.Position));
      }
    }
  }

  bool isAllowed() {
    if (!std::exchange(HasProgramOrder, true))
      makeProgramOrder();
    spend(5);
    X.Rf = X.Co = X.Fr = Relation(X.Events.size());
    for (unsigned From : Decided) {
      bool Reads = X.R.has(From);
      if (Reads && Now[From] != Initial)
        X.Rf.add(Now[From], From);
      for (unsigned Write : Cells[CellOf[From]].Events & X.W)
        if (Now[Write] > placeOf(From))
          (Reads ? X.Fr : X.Co).add(From, Write);
    }
    return How.Under.Allows(X);
  }

  const Test &Of;
  ArrayRef<const ThreadPaths *> Threads;
  Search &How;
  std::string Obstacle;

  std::vector<const Path *> Chosen;
  /// For each thread, each access's first event, and then the end.
  std::vector<SmallVector<unsigned, 16>> FirstEvents;
  Execution X;
  bool HasProgramOrder = false;
  std::vector<Cell> Cells;
  std::array<unsigned, MostEvents> CellOf = {};
  std::vector<LocationHistories> Places;

  LocationHistories *Current = nullptr;
  History Now = {};
  /// The events for which Now is set.
  Set Decided;
  /// For each thread and term, its value in some round.
  std::vector<std::vector<std::pair<uint64_t, std::optional<Value>>>> Cache;
  uint64_t Round = 0;
};

} // namespace

Error searchExecutions(const Test &Of, ArrayRef<const ThreadPaths *> Threads,
                       Search &How) {
  return Searcher(Of, Threads, How).run();
}

Error searchExecutions(const Test &Of, Search &How) {
  std::vector<ThreadPaths> Paths(Of.Threads.size());
  std::vector<const ThreadPaths *> Threads;
  for (auto [Thread, Body] : enumerate(Of.Threads)) {
    if (Error Failure = findPaths(Of, Thread, Body).moveInto(Paths[Thread]))
      return Failure;
    Threads.push_back(&Paths[Thread]);
  }
  return searchExecutions(Of, Threads, How);
}

} // namespace apb::mixtest
