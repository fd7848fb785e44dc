// Happens-before for any number of logical threads.
//
// Each running thread stamps its accesses from a timeline, and later threads
// reuse it. A clock is a set of stamps, kept as intervals. An iteration knows
// its timeline up to the start of its loop and from its own start on, so a loop
// needs no more room however many iterations it has.

#ifndef APB_LIB_CHECK_RUNTIME_CLOCK_H
#define APB_LIB_CHECK_RUNTIME_CLOCK_H

#include <algorithm>
#include <cstdint>
#include <vector>

namespace apb::check {

/// A timeline's number, followed by a time on it.
using Stamp = uint64_t;
inline constexpr unsigned TimeBits = 44;

class Clock {
public:
  bool contains(Stamp When) const {
    if (Gap.First <= When && When <= Gap.Last)
      return false;
    auto Found = std::ranges::lower_bound(Spans, When, {}, &Span::Last);
    if (Found != Spans.end() && Found->First <= When)
      return true;
    Gap = {Found == Spans.begin() ? 0 : std::prev(Found)->Last + 1,
           Found == Spans.end() ? UINT64_MAX : Found->First - 1};
    return false;
  }
  bool empty() const { return Spans.empty(); }
  void clear() { Spans.clear(); }
  /// Adds `[First, Last]`.
  void add(Stamp First, Stamp Last);
  void join(const Clock &Other);

private:
  struct Span {
    Stamp First, Last;
  };
  static constexpr Span NoGap = {1, 0};
  std::vector<Span> Spans;
  /// Where the last search missed. A loop asks about the same gap again and
  /// again.
  mutable Span Gap = NoGap;
};

/// The threads that one timeline starts take theirs from its own stock. Their
/// intervals then adjoin, and merge.
struct Timeline {
  /// A thread ends by publishing its stamps, and leaves this one unused.
  Stamp Now = 0;
  Timeline *Parent = nullptr;
  std::vector<Timeline *> Idle;

  Timeline &branch();
  void retire() { Parent->Idle.push_back(this); }
};

} // namespace apb::check

#endif
