#include "CostModel.h"
#include <cmath>

namespace apb {

/// About ten times what it costs to start and join a team, or a kernel.
static constexpr double ThreadThreshold = 1e5;
static constexpr double DeviceThreshold = 2e6;
/// The first team of a program takes milliseconds to start. A loop that runs
/// once must gain that alone, and one in other loops must gain a share.
static constexpr double FirstTeamThreshold = 2e7, FirstTeamShare = 4e5;
/// Compilers vectorize a loop that streams, so its operations are cheaper.
static constexpr double VectorThreshold = 4e5;
/// Less does not pay for the tests and the limits of tiles.
static constexpr double ReorderThreshold = 2e4;

/// Rounds up to two significant digits.
static int64_t roundedUp(double Value) {
  double Unit = std::pow(10, std::max(0.0, std::floor(std::log10(Value)) - 1));
  return std::llround(std::ceil(Value / Unit) * Unit);
}

static Cond hasWork(const Work &Cost, double Threshold) {
  if (Cost.Scale <= 0)
    return Cond::never();
  double Needed = Threshold / Cost.Scale;
  return Needed <= 1
             ? Cond()
             : roughlyAtLeast(Cost.Size, roundedUp(std::min(Needed, 1e15)));
}

static double threadThreshold(Frequency Reached) {
  return Reached == Frequency::Once      ? FirstTeamThreshold
         : Reached == Frequency::InLoops ? FirstTeamShare
                                         : ThreadThreshold;
}

static double threadThreshold(const Work &Cost, Frequency Reached) {
  return std::max(threadThreshold(Reached),
                  Cost.Streams && !Cost.CallsLibrary ? VectorThreshold : 0);
}

Cond worthRunning(const Work &Cost, Directive::Kind Kind, Frequency Reached) {
  if (Kind == Directive::Kind::Lanes)
    return Cost.Iterations.value_or(4) >= 4 ? Cond() : Cond::never();
  if (Cost.Iterations.value_or(2) < 2)
    return Cond::never();
  if (Kind == Directive::Kind::Device)
    return hasWork(Cost, DeviceThreshold);
  return hasWork(Cost, threadThreshold(Cost, Reached));
}

Cond worthRunningAny(llvm::ArrayRef<Work> Loads, Frequency Reached) {
  auto Share = [&](const Work &Cost) {
    return Cost.Scale / threadThreshold(Cost, Reached);
  };
  Cond Any = Cond::never();
  for (const Work &Cost : Loads)
    if (llvm::none_of(Loads, [&](const Work &Other) {
          return Other.Size == Cost.Size && Share(Other) > Share(Cost);
        }))
      Any |= hasWork(Cost, threadThreshold(Cost, Reached));
  return Any;
}

Cond worthRestructuring(const Work &Total, const std::optional<Work> &PerTeam,
                        Frequency Reached) {
  if (!PerTeam)
    return hasWork(Total, ReorderThreshold);
  if (PerTeam->Size == Total.Size)
    return hasWork(Total,
                   std::max(threadThreshold(Reached),
                            ThreadThreshold * Total.Scale / PerTeam->Scale));
  return hasWork(Total, threadThreshold(Reached)) &
         hasWork(*PerTeam, ThreadThreshold);
}

/// How many times its own cost the loop must have. Threads share the search for
/// ranges, and a copy's cost is weighed already. Conflicts are sought by one
/// thread, and finding one wastes all of that.
static double marginFor(Overhead::Kind Is, const LoopFacts &Facts,
                        Directive::Kind Kind) {
  constexpr double SharedMargin = 4;
  constexpr double SerialMargin = 8;
  constexpr double AssumedRepeats = 10;
  // A byte takes about half as long to cross as a simple operation takes.
  if (Is != Overhead::Kind::Ranges && Is != Overhead::Kind::Conflicts)
    return 1;
  bool IsShared =
      Is == Overhead::Kind::Ranges && Kind == Directive::Kind::Threads;
  return (IsShared ? SharedMargin : SerialMargin) /
         (Facts.InspectionsOutlast > 0 ? AssumedRepeats : 1);
}

Cond worthPreparing(const LoopFacts &Facts, Directive::Kind Kind) {
  // Relative to the loop's own Scale, by their sizes.
  std::vector<std::pair<Expr, double>> Shares;
  for (const Overhead &Extra : Facts.Overheads) {
    auto Same =
        std::ranges::find(Shares, Extra.Size, &std::pair<Expr, double>::first);
    (Same == Shares.end() ? Shares.emplace_back(Extra.Size, 0) : *Same)
        .second +=
        Extra.Scale * marginFor(Extra.Is, Facts, Kind) / Facts.Cost.Scale;
  }
  Cond All;
  for (auto [Size, Share] : Shares) {
    Expr Work = Facts.Cost.Size;
    if (std::optional<int64_t> Constant = Size.asConstant()) {
      Share *= static_cast<double>(*Constant);
      Size = 1;
    } else if (auto [Rest, Left] = Work.divide(Size); Left.isZero()) {
      Work = Rest;
      Size = 1;
    }
    if (Share > 1)
      All &= roughlyAtLeast(Work, Size * roundedUp(std::min(Share, 1e15)));
    else if (Size != Expr(1))
      All &=
          roughlyAtLeast(Work * std::llround(std::min(1 / Share, 1e9)), Size);
  }
  return All;
}

bool isTooNarrow(std::optional<int64_t> Iterations, Directive::Kind Kind) {
  return Iterations &&
         *Iterations < (Kind == Directive::Kind::Device ? 256 : 8);
}

unsigned dynamicChunk(const Work &Cost) {
  if (!Cost.Uneven)
    return 0;
  // Eight doubles fill a cache line, so neighbouring chunks share none.
  int64_t Chunk = Cost.Size.degree() > 1 ? 8 : 64;
  // Bands of columns meet in every row, and must be several lines wide.
  if (Cost.ColumnBytes > 0)
    Chunk = std::max(Chunk, 256 / Cost.ColumnBytes);
  // A short loop must still have many chunks.
  return std::clamp<int64_t>(Cost.Iterations.value_or(INT64_MAX) / 32, 1,
                             Chunk);
}

} // namespace apb
