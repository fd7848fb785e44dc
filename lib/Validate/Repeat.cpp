#include "Repeat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace apb::validate {

std::map<std::string, std::string> environmentOf(const Case &Which,
                                                 unsigned Threads) {
  std::map<std::string, std::string> Values = Which.Environment;
  Values.emplace("OMP_NUM_THREADS", utostr(Threads));
  Values.emplace("OMP_DYNAMIC", "false");
  // There may be fewer cores than threads.
  Values.emplace("OMP_WAIT_POLICY", "passive");
  return Values;
}

static void addFailure(Tally &To, StringRef Reason) {
  ++To.Runs;
  if (To.Failures++ == 0)
    To.Reason = Reason;
}

Tally repeat(const Case &Which, const Built &Code, unsigned Threads,
             const Settings &How, Until End) {
  Tally Sum;
  while (Sum.Runs < How.Repeats) {
    unsigned Left = How.Repeats - Sum.Runs;
    ProcessResult Done =
        runProcess({{Code.Program, utostr(Code.Index), utostr(Left),
                     utostr(How.Seconds), End == Until::LastRepeat ? "1" : "0"},
                    sys::path::parent_path(Code.Program).str(),
                    How.Seconds * (Left + 1.0),
                    environmentOf(Which, Threads)});
    if (Done.How == Ending::NotStarted || Done.How == Ending::Interrupted)
      return {0, 0, true, "the program " + Done.describe()};

    bool IsComplete = false;
    for (StringRef Line : split(Done.Out, '\n')) {
      Line = Line.rsplit("validate: ").second;
      if (Line.consume_front("unsupported: "))
        return Sum.Failures > 0 ? Sum : Tally{0, 0, true, Line.str()};
      if (Line.consume_front("failed: "))
        addFailure(Sum, Line);
      Sum.Runs += Line == "passed";
      IsComplete |= Line == "done";
    }
    // With no failure, a bad status comes from the runtime's shutdown.
    if (IsComplete && Done.How == Ending::Exited &&
        (Done.Code == 0 || Sum.Failures > 0))
      break;
    bool Hung = Done.How == Ending::TimedOut ||
                (Done.How == Ending::Signaled && Done.Code == SIGALRM);
    StringRef Said = StringRef(Done.Err).ltrim().split('\n').first;
    addFailure(Sum, Hung ? "it did not end within " + utostr(How.Seconds) + " s"
                         : "it " + Done.describe() +
                               (Said.empty() ? "" : ": " + Said.str()));
    if (Hung || End == Until::FirstFailure)
      break;
  }
  return Sum;
}

} // namespace apb::validate
