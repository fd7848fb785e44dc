#include "Strands.h"
#include "Atomics.h"
#include "Memory.h"

namespace apb::check {

StrandID Floor = 1, Running = 0;
std::vector<Strand> Strands;

static constexpr size_t LeastRoom = 1 << 16;
static size_t Room = LeastRoom;

namespace {
/// Moves the strands that it is asked about above a new floor.
struct Collector {
  std::vector<Strand> Kept;
  std::vector<uint32_t> Positions;
  const StrandID NewFloor = Floor + Strands.size();

  StrandID move(StrandID Old) {
    if (Old < Floor)
      return 0;
    if (Positions.empty()) {
      Positions.resize(Strands.size());
      Kept.reserve(Strands.size());
    }
    if (Positions[Old - Floor] == 0) {
      Strand Copy = strand(Old);
      Copy.Parent = move(Copy.Parent);
      Kept.push_back(Copy);
      Positions[Old - Floor] = Kept.size();
    }
    return NewFloor + Positions[Old - Floor] - 1;
  }

  void finish() {
    for (Executor *Live : executors()) {
      Live->Parent = move(Live->Parent);
      for (Level &In : Live->Levels)
        In.OutsideParent = move(In.OutsideParent);
    }
    Floor = NewFloor;
    Strands.assign(Kept.begin(), Kept.end());
    // A sweep then costs little for each new strand.
    Room = std::max({LeastRoom, 2 * Kept.size(), Memory.cells() / 2});
    endStrand();
  }
};
} // namespace

void forgetAccesses() {
  Collector().finish();
  forgetReleases();
}

StrandID beginStrand() {
  if (Strands.size() >= Room && Strands.size() >= Memory.cells() / 2) {
    Collector Live;
    auto Move = [&](Record &Access) {
      if (strandOf(Access) >= Floor)
        Access = (Live.move(strandOf(Access)) << TagBits) | tagIn(Access);
    };
    Memory.sweep([&](Cell &Own) {
      Move(Own.Write);
      Move(Own.Others[0]);
      Move(Own.Others[1]);
    });
    Live.finish();
    charge(Room * sizeof(Strand));
  }
  Strands.push_back({Self->Line.Now, Self->Parent, Self->Lockset, Self->Who});
  return Running = Floor + Strands.size() - 1;
}

static std::vector<Identity> pathFrom(const Identity &Last, StrandID Parent) {
  std::vector<Identity> Path = {Last};
  for (; Parent >= Floor; Parent = strand(Parent).Parent)
    Path.push_back(strand(Parent).Who);
  std::ranges::reverse(Path);
  return Path;
}

std::vector<Identity> pathOf(const Executor &Thread) {
  return pathFrom(Thread.Who, Thread.Parent);
}

Party partyOf(Record Access) {
  const Strand &Own = strand(strandOf(Access));
  return {tagIn(Access), pathFrom(Own.Who, Own.Parent)};
}

Party thisParty(Tag Access) { return {Access, pathOf(*Self)}; }

} // namespace apb::check
