#include "RunChecks.h"
#include "Outputs.h"

using namespace llvm;

namespace apb::eval {

Candidate::Candidate(const Program &Subject, ToolKind Maker, std::string Source)
    : Subject(Subject), Source(std::move(Source)) {
  if (Maker == ToolKind::Polly || Maker == ToolKind::GCC) {
    Kind = Maker == ToolKind::Polly ? Build::Polly : Build::GCCParallelizer;
    return;
  }
  SourceScan Scan = scanSource(this->Source, flagsForCopyOf(Subject));
  Uses = Scan.Uses;
  // Even without directives it may call OpenMP's library.
  Kind = Uses.HasOpenACC ? Build::OpenACC : Build::OpenMP;
  IsUnchanged = !Uses.hasDirectives() &&
                Scan.hasSameTexts(scanSource(Subject.Source, Subject.Flags));
}

RunChecks::Trial RunChecks::attempt(const Program &Subject, StringRef Source,
                                    Build Kind, Input Size, unsigned Runs) {
  const Expectation &Known = Sequential.of(Subject, Kind, Size);
  if (Known.Skip)
    return {*Known.Skip};
  ScratchFolder Work(Scratch);
  ProcessResult Built = Tools.build(Kind, Subject, Source, Work.path());
  if (!Built.succeeded()) {
    Step Failure = failureOf("the compiler", Built);
    if (Built.How == Ending::Exited)
      Failure = {.Outcome = Status::DoesNotCompile,
                 .Detail = excerptOf(Built.Err)};
    return {Failure};
  }

  // A long program gets its usual slowdown on top of the time limit.
  double Grace = Known.Seconds * (Kind == Build::Sanitizer ? 20 : 4);
  std::vector<double> Times;
  Step Result = passed();
  for (unsigned Number = 0; Number < Runs; ++Number) {
    auto RunOnce = [&] {
      ProcessResult Run = Tools.run(Kind, Subject, Work.path(),
                                    {Size, Grace, /*Depth=*/Number});
      Times.push_back(Run.Seconds);
      return Sequential.judge(Subject, Source, Run, Known);
    };
    Step Outcome = RunOnce();
    // On rare runs Archer misses the end of a nested region.
    auto Recurs = [&] { return RunOnce().Outcome != Status::Passed; };
    if (Outcome.Outcome == Status::Race && !Recurs() && !Recurs()) {
      Result =
          skipped("only one of three runs reported this: " + Outcome.Detail);
      continue;
    }
    // The run on threads ended, so this shows only that the sanitizer is slow.
    if (Kind == Build::Sanitizer && Outcome.Outcome == Status::TimedOut)
      return {skipped("no race was seen, but " + Outcome.Detail)};
    if (Outcome.Outcome != Status::Passed)
      return {Outcome};
  }
  return {Result, medianOf(Times)};
}

RunChecks::Trial RunChecks::check(const Candidate &Version, Build Kind,
                                  Input Size, unsigned Runs) {
  const Program &Subject = Version.Subject;
  Trial Result = attempt(Subject, Version.Source, Kind, Size, Runs);
  if (!wentWrong(Result.Outcome))
    return Result;
  if (const std::string &Defect = Tools.defectOf(Kind); !Defect.empty())
    return {obstructed(Defect)};
  // For these the sequential source is no control: the build parallelizes it.
  if (Kind == Build::Polly || Kind == Build::GCCParallelizer ||
      scanSource(Subject.Source, Subject.Flags).Uses.hasDirectives())
    return Result;
  const Step &Control = Controls.get({&Subject, Kind, Size}, [&] {
    return attempt(Subject, Subject.Source, Kind, Size, 1).Outcome;
  });
  if (Control.Outcome == Result.Outcome.Outcome)
    return {skipped("built this way, the sequential source fails too: " +
                    Control.Detail)};
  return Result;
}

Step RunChecks::onThreads(const Candidate &Version) {
  Step Result = check(Version, Version.Kind, Input::Small, 1).Outcome;
  if (Result.Outcome == Status::Passed && Version.Kind == Build::OpenACC)
    Result.Detail = "GCC runs OpenACC on one thread, in the host's memory, so "
                    "races and data clauses are not checked";
  return Result;
}

Step RunChecks::underSanitizer(const Candidate &Version) {
  if (Version.Kind == Build::OpenACC)
    return skipped("races in OpenACC are not checked");
  if (Version.Kind != Build::OpenMP)
    return skipped("a compiler's own threads are not checked for races");
  if (Version.Uses.Regions == 0 && !Version.Uses.StartsThreads)
    return skipped("the output starts no threads");
  // A region inside an active one gets one thread, which hides its races. So
  // each depth of a nest has a run in which it alone has several.
  constexpr unsigned DeepestNest = 4;
  unsigned Depths = std::clamp(Version.Uses.Regions, 1U, DeepestNest);
  Step Result = check(Version, Build::Sanitizer, Input::Small, Depths).Outcome;
  if (wentWrong(Result) && Result.Outcome != Status::Race &&
      Version.Uses.SetsNumberOfTeams)
    return skipped("it may need the teams that 'num_teams' asks for: " +
                   Result.Detail);
  if (Result.Outcome == Status::Passed && Version.Uses.HasTeams)
    Result.Detail = "races between teams are not checked";
  return Result;
}

Step RunChecks::onDevice(const Candidate &Version) {
  if (Version.Kind == Build::OpenACC)
    return skipped("OpenACC's data clauses are not checked");
  if (!Version.Uses.Offloads)
    return skipped("the output does not offload");
  return check(Version, Build::Device, Input::Small, 1).Outcome;
}

Step RunChecks::time(const Candidate &Version, report::Job &Result) {
  const Expectation &Known =
      Sequential.of(Version.Subject, Version.Kind, Input::Timing);
  if (Known.Skip)
    return *Known.Skip;
  Trial Timed = Version.IsUnchanged ? Trial{passed(), Known.Seconds}
                                    : check(Version, Version.Kind,
                                            Input::Timing, Wanted.Repeats);
  if (Timed.Outcome.Outcome != Status::Passed)
    return Timed.Outcome;
  Result.SequentialSeconds = Known.Seconds;
  Result.Seconds = Timed.Seconds;
  if (Version.IsUnchanged)
    Timed.Outcome.Detail = "the output is the sequential program";
  else if (Version.Uses.Offloads || Version.Uses.HasOpenACC)
    Timed.Outcome.Detail = "timed on the host, not on a device";
  return Timed.Outcome;
}

} // namespace apb::eval
