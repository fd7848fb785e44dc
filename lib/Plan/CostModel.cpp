#include "CostModel.h"
#include <cmath>

namespace apb {

/// About ten times what it costs to start and join a team, or a kernel.
static constexpr double ThreadThreshold = 1e5;
static constexpr double DeviceThreshold = 2e6;
static constexpr double SerialRegionCost = 150;

/// Rounds up to two significant digits.
static int64_t roundedUp(double Value) {
  double Unit = std::pow(10, std::max(0.0, std::floor(std::log10(Value)) - 1));
  return std::llround(std::ceil(Value / Unit) * Unit);
}

Cond worthRunning(const Work &Cost, Directive::Kind Kind) {
  if (Kind == Directive::Kind::Lanes)
    return Cost.Iterations.value_or(4) >= 4 ? Cond() : Cond::never();
  if (Cost.Iterations.value_or(2) < 2 || Cost.Scale <= 0)
    return Cond::never();
  double Needed =
      (Kind == Directive::Kind::Device ? DeviceThreshold : ThreadThreshold) /
      Cost.Scale;
  if (Needed <= 1)
    return {};
  return roughlyAtLeast(Cost.Size, roundedUp(std::min(Needed, 1e15)));
}

bool isTooNarrow(std::optional<int64_t> Iterations, Directive::Kind Kind) {
  return Iterations &&
         *Iterations < (Kind == Directive::Kind::Device ? 256 : 8);
}

bool hidesRegionOverhead(const Work &Cost) {
  return Cost.Body >= SerialRegionCost;
}

unsigned dynamicChunk(const Work &Cost) {
  // Eight doubles fill a cache line, so neighbouring chunks share none.
  if (!Cost.Uneven)
    return 0;
  return Cost.Size.degree() > 1 ? 8 : 64;
}

} // namespace apb
