// Takes one job through its steps: make the output, classify its loops, run it,
// and later time it.

#ifndef APB_LIB_EVAL_JOBRUNNER_H
#define APB_LIB_EVAL_JOBRUNNER_H

#include "JobStore.h"
#include "Referee.h"
#include "RunChecks.h"

namespace apb::eval {

/// Safe to use from several threads. After an interruption its results are
/// meaningless.
class JobRunner {
public:
  JobRunner(const Settings &Wanted, Toolchain &Tools, const JobStore &Store,
            const std::string &Scratch)
      : Wanted(Wanted), Store(Store), Scratch(Scratch),
        Checks(Wanted, Tools, Scratch), Arbiter(Wanted, Scratch) {}

  /// Fails if the reference is a snapshot or a report that cannot be read.
  llvm::Error checkReference(const Task &Planned);

  /// Every step but the timing.
  llvm::Expected<report::Job> run(const Task &Planned);

  /// Whether a job that was stored for \p Planned need not run again.
  bool canReuse(const Task &Planned, const report::Job &Stored) const;

  static bool awaitsTiming(const report::Job &Result);
  void time(const Task &Planned, report::Job &Result);

private:
  struct Reading {
    Step Outcome;
    Snapshot Loops;
  };

  Reading read(const std::string &Path, const Program &Subject) const;
  const Reading &readOnce(const std::string &Path, const Program &Subject);
  Reading preferSource(const Reading &Read, const Output &Side,
                       const Program &Subject);
  std::optional<Output> outputOf(const Task &Planned) const;
  llvm::Expected<Step> makeOutput(const Task &Planned);
  Step excuse(Step Outcome, const Program &Subject);
  Step classify(const Task &Planned, const std::optional<Output> &Made,
                report::Job &Result);
  void runOutput(const Candidate &Version, report::Job &Result);
  Step planTiming(const Candidate &Version, const report::Job &Result) const;

  const Settings &Wanted;
  const JobStore &Store;
  std::string Scratch;
  RunChecks Checks;
  Referee Arbiter;
  Once<std::pair<std::string, const Program *>, Reading> Readings;
};

} // namespace apb::eval

#endif
