#include "Clock.h"
#include "Log.h"
#include <deque>

namespace apb::check {

void Clock::add(Stamp First, Stamp Last) {
  Gap = NoGap;
  auto Begin = std::ranges::lower_bound(Spans, First - 1, {}, &Span::Last);
  auto End = Begin;
  for (; End != Spans.end() && End->First <= Last + 1; ++End) {
    First = std::min(First, End->First);
    Last = std::max(Last, End->Last);
  }
  if (Begin == End) {
    Spans.insert(Begin, {First, Last});
    return;
  }
  *Begin = {First, Last};
  Spans.erase(Begin + 1, End);
}

void Clock::join(const Clock &Other) {
  Gap = NoGap;
  for (auto [First, Last] : Other.Spans)
    add(First, Last);
}

Timeline &Timeline::branch() {
  static std::deque<Timeline> All;
  if (!Idle.empty()) {
    Timeline &Reused = *Idle.back();
    Idle.pop_back();
    return Reused;
  }
  if ((All.size() + 1) >> (64 - TimeBits) != 0)
    stop(Stop::MemoryLimit);
  return All.emplace_back(Timeline{(All.size() + 1) << TimeBits, this});
}

} // namespace apb::check
