// Counts, ratios and speedups, by tool and by suite.

#ifndef APB_LIB_REPORT_METRICS_H
#define APB_LIB_REPORT_METRICS_H

#include "Runs.h"
#include <map>

namespace apb::report {

/// The sums over some jobs.
struct Tally {
  std::array<unsigned, judge::VerdictNames.size()> Loops = {};
  std::array<unsigned, JobOutcomeNames.size()> Jobs = {};
  /// The NA loops of the jobs on which the tool failed.
  unsigned HiddenLoops = 0;
  /// The guarded FP loops that count as TN.
  unsigned ClearedLoops = 0;
  /// The jobs that have a speedup.
  unsigned TimedJobs = 0;
  double LogSpeedups = 0;

  void add(const Results &Found, const Job &Done);

  unsigned count(judge::Verdict Outcome) const {
    return Loops[static_cast<size_t>(Outcome)];
  }
  unsigned allLoops() const;

  // Each is absent where it is undefined. The first four leave DP and NA out.
  std::optional<double> precision() const;
  std::optional<double> recall() const;
  std::optional<double> accuracy() const;
  std::optional<double> f1() const;
  /// The share of the loops that those ratios take in.
  std::optional<double> scored() const;
  /// The geometric mean.
  std::optional<double> speedup() const;
};

struct ToolMetrics {
  Tally All;
  std::map<std::string, Tally> Suites;
};

struct Metrics {
  Tally All;
  std::map<std::string, ToolMetrics> Tools;
};

Metrics measure(const Results &Found);

} // namespace apb::report

#endif
