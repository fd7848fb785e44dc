// Builds and runs a tool's output against the sequential result. A failure is
// the tool's only if neither a correct program nor the sequential one fails in
// the same way.

#ifndef APB_LIB_EVAL_RUNCHECKS_H
#define APB_LIB_EVAL_RUNCHECKS_H

#include "Baseline.h"
#include "SourceScan.h"
#include "apb/Eval/Tool.h"

namespace apb::eval {

/// A version of a program that can be built.
struct Candidate {
  Candidate(const Program &Subject, ToolKind Maker, std::string Source);

  const Program &Subject;
  std::string Source;
  Parallelism Uses;
  /// For the run on threads, and for timing.
  Build Kind = Build::Sequential;
  /// It would build to the sequential program.
  bool IsUnchanged = false;
};

/// Safe to use from several threads.
class RunChecks {
public:
  RunChecks(const Settings &Wanted, Toolchain &Tools, std::string Scratch)
      : Wanted(Wanted), Tools(Tools), Scratch(std::move(Scratch)),
        Sequential(Wanted, Tools, this->Scratch) {}

  Step onThreads(const Candidate &Version);
  Step underSanitizer(const Candidate &Version);
  Step onDevice(const Candidate &Version);

  /// Sets the times of \p Result if it passes. Nothing else should be running.
  Step time(const Candidate &Version, report::Job &Result);

private:
  struct Trial {
    Step Outcome;
    /// The median, if it passed.
    double Seconds = 0;
  };

  Trial attempt(const Program &Subject, llvm::StringRef Source, Build Kind,
                Input Size, unsigned Runs);
  Trial check(const Candidate &Version, Build Kind, Input Size, unsigned Runs);

  const Settings &Wanted;
  Toolchain &Tools;
  std::string Scratch;
  Baselines Sequential;
  /// How each sequential source fares in the parallel builds.
  Once<std::tuple<const Program *, Build, Input>, Step> Controls;
};

} // namespace apb::eval

#endif
