#include "Baseline.h"
#include "SanitizerReport.h"

using namespace llvm;

namespace apb::eval {

double medianOf(std::vector<double> Values) {
  sort(Values);
  return (Values[(Values.size() - 1) / 2] + Values[Values.size() / 2]) / 2;
}

Baselines::Executable Baselines::build(const Program &Subject, Build Kind) {
  Executable Result = {std::make_unique<ScratchFolder>(Scratch)};
  ProcessResult Built =
      Tools.build(Kind, Subject, Subject.Source, Result.Folder->path());
  if (Built.succeeded())
    return Result;
  StringRef Messages = Built.Err;
  if (Messages.contains("undefined reference to `main'") ||
      Messages.contains("undefined symbol: main\n"))
    Result.Skip = skipped("the program has no 'main'");
  else if (!Tools.defectOf(Kind).empty())
    Result.Skip = obstructed(Tools.defectOf(Kind));
  else
    Result.Skip = skipped("the sequential program does not build: " +
                          failureOf("the compiler", Built).Detail);
  return Result;
}

Expectation Baselines::observe(const Program &Subject, Build Kind, Input Size) {
  const Executable &Built =
      Executables.get({&Subject, Kind}, [&] { return build(Subject, Kind); });
  if (Built.Skip)
    return {Built.Skip};
  Expectation Result;
  std::vector<double> Times;
  // It takes two runs to see whether a result is repeatable.
  unsigned Runs = std::max(Size == Input::Timing ? Wanted.Repeats : 0, 2U);
  while (Times.size() < Runs) {
    ProcessResult Run = Tools.run(Kind, Subject, Built.Folder->path(), {Size});
    if (!Run.succeeded())
      return {skipped(failureOf("the sequential program", Run).Detail)};
    Times.push_back(Run.Seconds);
    if (Times.size() == 1) {
      Result.Out = std::move(Run.Out);
      Result.Err = std::move(Run.Err);
      continue;
    }
    if (auto Change = firstDifference(Result.Out, Run.Out, Subject.IgnoredLines,
                                      Wanted.Tolerance))
      return {skipped("the sequential program is not repeatable: " + *Change)};
    if (firstDifference(Result.Err, Run.Err, Subject.IgnoredLines,
                        Wanted.Tolerance))
      Result.Err.clear();
  }
  Result.Seconds = medianOf(Times);
  return Result;
}

const Expectation &Baselines::of(const Program &Subject, Build Kind,
                                 Input Size) {
  Kind = sequentialFor(Kind);
  return Expectations.get({&Subject, Kind, Size},
                          [&] { return observe(Subject, Kind, Size); });
}

Step Baselines::judge(const Program &Subject, StringRef Source,
                      const ProcessResult &Actual,
                      const Expectation &Known) const {
  if (std::optional<Step> Report = readSanitizerReport(Actual.Err, Source))
    return *Report;
  if (!Actual.succeeded())
    return failureOf("the program", Actual);
  if (auto Change = firstDifference(Known.Out, Actual.Out, Subject.IgnoredLines,
                                    Wanted.Tolerance))
    return {.Outcome = Status::WrongOutput,
            .Detail = "standard output, " + *Change};
  if (Known.Err.empty())
    return passed();
  Words Ignored = Subject.IgnoredLines;
  // The runtimes' own remarks.
  Ignored.emplace_back("^(OMP: |libgomp: |omptarget |==[0-9]+==)");
  if (auto Change =
          firstDifference(Known.Err, Actual.Err, Ignored, Wanted.Tolerance))
    return {.Outcome = Status::WrongOutput,
            .Detail = "standard error, " + *Change};
  return passed();
}

} // namespace apb::eval
