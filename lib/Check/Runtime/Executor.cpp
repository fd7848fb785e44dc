#include "Executor.h"
#include "Locks.h"
#include "Shadow.h"
#include "Strands.h"
#include "Trace.h"

namespace apb::check {

Executor *Self = nullptr;
unsigned Concurrency = 0;
bool IsWatched = false;

static constexpr Filter AllPages = [] {
  Filter Full;
  Full.fill(1);
  return Full;
}();
extern "C" {
const Filter *__apb_filter = &FlaggedPages;
}

static std::vector<Executor *> All;
static Timeline Origin;
static uint64_t Serials = 0;

const std::vector<Executor *> &executors() { return All; }

void resume(Executor *Next) {
  Self = Next;
  endStrand();
  IsWatched = Concurrency > 0 || (Next && Next->OnDevice);
  __apb_filter = IsWatched ? &AllPages : &FlaggedPages;
}

void raiseConcurrency() {
  if (Concurrency++ == 0)
    forgetAccesses();
  resume(Self);
}

void lowerConcurrency() {
  --Concurrency;
  resume(Self);
}

Executor::Executor(Executor *From, Identity Who, Team &Crew, unsigned Number,
                   bool Enclosed)
    : Serial(++Serials), Enclosing(Enclosed ? From : nullptr), Crew(Crew),
      Number(Number), Who(Who), Line((From ? From->Line : Origin).branch()),
      Since(Line.Now) {
  if (From) {
    // The new thread is inside whatever the old one holds.
    orderByLocks(*From);
    Parent = thisStrand();
    From->publish(Known, /*Physically=*/!Enclosed);
    Settings = From->Settings;
    OnDevice = From->OnDevice;
  }
  All.push_back(this);
  traceStart(*this, From);
}

Executor::~Executor() {
  Line.retire();
  All.erase(std::find(All.rbegin(), All.rend(), this).base() - 1);
}

void Executor::learn(const Clock &Other) {
  Known.join(Other);
  if (!Levels.empty())
    Levels.back().HasLearnt = true;
}

void Executor::publish(Clock &To, bool Physically) {
  To.join(Known);
  To.add(Since, Line.Now);
  for (const Executor *Outer = this; Physically && Outer;
       Outer = Outer->Enclosing) {
    To.join(Outer->Ran);
    for (const Level &In : Outer->Levels) {
      To.join(In.Joined);
      To.add(In.Start, Outer->Line.Now);
    }
    // A team's end must not hand its starter's other iterations back to it.
    if (&To == &Crew.Gathered || Outer->Who.Is == Role::Task)
      break;
  }
  ++Line.Now;
  ++Publications;
  endStrand();
}

void Executor::becomeAware() {
  for (Executor *Outer = this; Outer && !Outer->IsAware;
       Outer = Outer->Enclosing) {
    Outer->IsAware = true;
    ScheduleMatters |= Concurrency > 0;
    updateLockset(*Outer);
  }
}

void Executor::beginLevel(Level New, Role Is, uint32_t Site) {
  if (New.Lanes)
    raiseConcurrency();
  New.Outside = Who;
  New.OutsideParent = Parent;
  Known.add(Since, Line.Now);
  New.Base = Known;
  New.Start = Line.Now + 1;
  Levels.push_back(std::move(New));
  Parent = thisStrand();
  Who = {.Is = Is, .Site = Site};
  Since = ++Line.Now;
  endStrand();
}

void Executor::nextIteration() {
  Level &In = Levels.back();
  endStrand();
  if (!In.Lanes && (!In.Shares || In.IsChunk))
    return;
  if (In.HasLearnt) {
    In.Joined.join(Known);
    Known = In.Base;
    In.HasLearnt = false;
  }
  Since = ++Line.Now;
}

void Executor::endLevel() {
  Level Ended = std::move(Levels.back());
  Levels.pop_back();
  LastIteration = Ended.Shares || Ended.Lanes ? Since : 0;
  Who = Ended.Outside;
  Parent = Ended.OutsideParent;
  bool HasLearnt = Ended.HasLearnt || !Ended.Joined.empty();
  if (Ended.Shares) {
    Ran.add(Ended.Start, Line.Now);
    if (HasLearnt) {
      Ran.join(Ended.Joined);
      Ran.join(Known);
      Known = std::move(Ended.Base);
    }
  } else {
    Known.join(Ended.Joined);
    Known.add(Ended.Start, Line.Now);
    if (!Levels.empty())
      Levels.back().HasLearnt = true;
  }
  Since = ++Line.Now;
  endStrand();
  if (Ended.Lanes)
    lowerConcurrency();
}

} // namespace apb::check
