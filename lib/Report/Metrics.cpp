#include "Metrics.h"
#include <cmath>
#include <numeric>

namespace apb::report {

using enum judge::Verdict;

void Tally::add(const Results &Found, const Job &Done) {
  for (const judge::Judgement &Loop : Done.Loops) {
    ++Loops[static_cast<size_t>(countedAs(Found, Done, Loop))];
    HiddenLoops += isHiddenByFailure(Done, Loop);
    ClearedLoops += isClearedByRunning(Found, Done, Loop);
  }
  ++Jobs[static_cast<size_t>(outcomeOf(Done))];
  if (std::optional<double> Speedup = speedupOf(Done)) {
    ++TimedJobs;
    LogSpeedups += std::log(*Speedup);
  }
}

unsigned Tally::allLoops() const {
  return std::accumulate(Loops.begin(), Loops.end(), 0U);
}

static std::optional<double> ratio(double Part, unsigned Whole) {
  return Whole ? std::optional(Part / Whole) : std::nullopt;
}

std::optional<double> Tally::precision() const {
  return ratio(count(TP), count(TP) + count(FP));
}

std::optional<double> Tally::recall() const {
  return ratio(count(TP), count(TP) + count(FN));
}

std::optional<double> Tally::accuracy() const {
  return ratio(count(TP) + count(TN), allLoops() - count(DP) - count(NA));
}

std::optional<double> Tally::f1() const {
  if (!precision() || !recall())
    return std::nullopt;
  return ratio(2 * count(TP), 2 * count(TP) + count(FP) + count(FN));
}

std::optional<double> Tally::scored() const {
  return ratio(allLoops() - count(DP) - count(NA), allLoops());
}

std::optional<double> Tally::speedup() const {
  if (!TimedJobs)
    return std::nullopt;
  return std::exp(LogSpeedups / TimedJobs);
}

Metrics measure(const Results &Found) {
  Metrics Sums;
  for (const Job &Each : Found.Jobs) {
    ToolMetrics &Tool = Sums.Tools[Each.Tool];
    for (Tally *Sum : {&Sums.All, &Tool.All, &Tool.Suites[Each.Suite]})
      Sum->add(Found, Each);
  }
  return Sums;
}

} // namespace apb::report
