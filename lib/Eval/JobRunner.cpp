#include "JobRunner.h"
#include "ToolRun.h"
#include "apb/Snapshot/JSON.h"
#include "apb/Support/Field.h"
#include "apb/Support/Files.h"
#include "apb/Support/SourceNames.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace apb::eval {

static constexpr StringLiteral NotTimedYet = "not timed yet";
static constexpr std::array RunStages = {Stage::Threads, Stage::Sanitizer,
                                         Stage::Device, Stage::Timing};

/// Steps are added in the order of their stages.
static void addStep(report::Job &Result, Stage What, Step Done) {
  Done.What = What;
  Done.Detail = StringRef(Done.Detail).rtrim().str();
  Result.Steps.push_back(std::move(Done));
}

/// Gives \p Skip to the stages that are left.
static void skipRuns(report::Job &Result, const Step &Skip) {
  for (Stage What : RunStages)
    if (What > Result.Steps.back().What)
      addStep(Result, What, Skip);
}

static std::string textOf(const std::optional<Output> &Side) {
  return Side ? expectedToOptional(readFile(Side->Source)).value_or("") : "";
}

JobRunner::Reading JobRunner::read(const std::string &Path,
                                   const Program &Subject) const {
  ScratchFolder Work(Scratch);
  std::string Stored = joinPath(Work.path(), "snapshot.json");
  Command What = {
      {Wanted.APBPath, "snapshot", "--format=json", Path, "-o", Stored, "--"},
      Work.path(),
      Wanted.BuildTimeLimit};
  append_range(What.Words, flagsForCopyOf(Subject));
  ProcessResult Run = runProcess(What);
  if (Run.How == Ending::Exited && Run.Code != 0) {
    StringRef Cause = Run.Err;
    Cause.consume_front("apb: error: ");
    return {{.Outcome =
                 isSourceName(Path) ? Status::DoesNotCompile : Status::Failed,
             .Detail = excerptOf(Cause)}};
  }
  if (!Run.succeeded())
    return {failureOf("'apb snapshot' of " + Path, Run)};

  Reading Result = {passed()};
  if (Error Failure = readJSON(Stored, [&](const Field &Root) {
        return readSnapshot(Root, Path).moveInto(Result.Loops);
      }))
    return {obstructed(toString(std::move(Failure)))};
  // Results are the same wherever the folders are.
  Result.Loops.File = Subject.Name;
  return Result;
}

const JobRunner::Reading &JobRunner::readOnce(const std::string &Path,
                                              const Program &Subject) {
  return Readings.get({Path, &Subject}, [&] { return read(Path, Subject); });
}

/// A snapshot without parallel loops says nothing that its source does not, and
/// may say less about the loops.
JobRunner::Reading JobRunner::preferSource(const Reading &Read,
                                           const Output &Side,
                                           const Program &Subject) {
  if (!Side.Path.ends_with(".json") || Side.Source.empty() ||
      Read.Outcome.Outcome != Status::Passed ||
      any_of(Read.Loops.Loops, [](const snapshot::Loop &Each) {
        return Each.Annotation.has_value();
      }))
    return Read;
  const Reading &FromSource = readOnce(Side.Source, Subject);
  return FromSource.Outcome.Outcome == Status::Passed ? FromSource : Read;
}

Error JobRunner::checkReference(const Task &Planned) {
  if (!Planned.Reference || Planned.Reference->canRun())
    return Error::success();
  const Step &Read = readOnce(Planned.Reference->Path, Planned.Subject).Outcome;
  if (Read.Outcome == Status::Passed || wasInterrupted())
    return Error::success();
  return createStringError(Read.Detail);
}

std::optional<Output> JobRunner::outputOf(const Task &Planned) const {
  if (Planned.Maker.Kind == ToolKind::Folder)
    return Planned.Given;
  std::string Path = Planned.Maker.Kind == ToolKind::Command
                         ? Store.outputOf(Planned)
                         : Planned.Subject.Source;
  return Output{Path, Path};
}

/// No tool is at fault for a source that does not compile.
Step JobRunner::excuse(Step Outcome, const Program &Subject) {
  if (Outcome.Outcome != Status::Failed &&
      Outcome.Outcome != Status::DoesNotCompile)
    return Outcome;
  const Step &Original = readOnce(Subject.Source, Subject).Outcome;
  if (Original.Outcome == Status::DoesNotCompile)
    return obstructed(Original.Detail);
  return Outcome;
}

Expected<Step> JobRunner::makeOutput(const Task &Planned) {
  if (Planned.Maker.Kind == ToolKind::Folder && !Planned.Given)
    return skipped("the folder has no output for this program");
  if (Planned.Maker.Kind != ToolKind::Command)
    return passed();
  ToolResult Made = runTool(Planned.Template, Planned.Subject, Wanted, Scratch);
  if (Made.Outcome.Outcome != Status::Passed)
    return excuse(Made.Outcome, Planned.Subject);
  if (Error Failure = writeFileAndFolders(Store.outputOf(Planned), Made.Text))
    return Failure;
  return passed();
}

/// ThreadSanitizer sees no lanes and one team, and tasks may all go to one
/// thread.
static std::vector<unsigned> unwatchedLoopsOf(const Snapshot &Made) {
  std::vector<unsigned> Lines;
  std::set<snapshot::LoopID> Heads;
  for (const snapshot::Loop &Each : Made.Loops) {
    const std::optional<snapshot::Directive> &Given = Each.Annotation;
    if (Given && !StringRef(Given->Name).contains("for") &&
        !StringRef(Given->Name).contains("parallel loop"))
      Heads.insert(Each.ID);
    if (Heads.contains(
            {Each.ID.Function, Each.CollapsedInto.value_or(Each.ID.Ordinal)}))
      Lines.push_back(Each.Line);
  }
  if (Made.Calls)
    for (const snapshot::Call &Each : *Made.Calls)
      if (Each.Deferred)
        Lines.push_back(Each.Line);
  return Lines;
}

Step JobRunner::classify(const Task &Planned, const std::optional<Output> &Made,
                         report::Job &Result) {
  if (!Planned.Maker.IsClassified)
    return skipped("this tool is evaluated for results and speed only");
  if (!Planned.Reference)
    return skipped("the program has no reference");
  const Program &Subject = Planned.Subject;
  Reading Reference = preferSource(readOnce(Planned.Reference->Path, Subject),
                                   *Planned.Reference, Subject);
  if (Reference.Outcome.Outcome != Status::Passed)
    return obstructed(Reference.Outcome.Detail);

  Reading Found = {skipped("there is no output")};
  if (Made)
    Found = Made->Path == Planned.Reference->Path
                ? Reference
                : preferSource(read(Made->Path, Subject), *Made, Subject);
  Result.ReferenceText = textOf(Planned.Reference);
  Result.Loops = judge::compare(Reference.Loops, Found.Loops, Wanted.Rules);
  if (!Made || !Made->canRun())
    return Found.Outcome;
  Result.UnwatchedLoops = unwatchedLoopsOf(Found.Loops);
  return excuse(Found.Outcome, Subject);
}

Step JobRunner::planTiming(const Candidate &Version,
                           const report::Job &Result) const {
  if (Wanted.Times == Timing::Off)
    return skipped("timing is turned off");
  if (any_of(Result.Steps, wentWrong))
    return skipped("an earlier step failed");
  if (Wanted.Times == Timing::TimingInput && !Version.Subject.TimingInput)
    return skipped("the program has no timing input");
  return skipped(NotTimedYet);
}

void JobRunner::runOutput(const Candidate &Version, report::Job &Result) {
  if (Version.IsUnchanged) {
    for (Stage What : drop_end(RunStages))
      addStep(Result, What, skipped("the output is the sequential program"));
    addStep(Result, Stage::Timing, planTiming(Version, Result));
    return;
  }
  Step First = Checks.onThreads(Version);
  addStep(Result, Stage::Threads, First);
  if (First.Outcome == Status::Skipped)
    return skipRuns(Result, First);
  // After a wrong result or a crash, the sanitizer may yet name the lines.
  if (First.Outcome == Status::DoesNotCompile ||
      First.Outcome == Status::TimedOut)
    return skipRuns(Result, skipped("an earlier step failed"));
  addStep(Result, Stage::Sanitizer, Checks.underSanitizer(Version));
  addStep(Result, Stage::Device, Checks.onDevice(Version));
  addStep(Result, Stage::Timing, planTiming(Version, Result));
}

Expected<report::Job> JobRunner::run(const Task &Planned) {
  const Program &Subject = Planned.Subject;
  report::Job Result = {.Tool = Planned.Maker.Name, .Program = Subject.Name};
  if (StringRef(Subject.Name).contains('/'))
    Result.Suite = StringRef(Subject.Name).split('/').first;

  Expected<Step> ToolStep = makeOutput(Planned);
  if (!ToolStep)
    return ToolStep.takeError();
  addStep(Result, Stage::Tool, *ToolStep);
  std::optional<Output> Made;
  if (ToolStep->Outcome == Status::Passed)
    Made = outputOf(Planned);
  Result.CandidateText = textOf(Made);
  addStep(Result, Stage::Snapshot, classify(Planned, Made, Result));

  if (!Made)
    skipRuns(Result, skipped("there is no output"));
  else if (!Made->canRun())
    skipRuns(Result, skipped("the output is not a source"));
  else if (Result.Steps.back().Outcome == Status::DoesNotCompile)
    skipRuns(Result, skipped("the output does not compile"));
  else if (!Wanted.Runs)
    skipRuns(Result, skipped("running is turned off"));
  else if (!Subject.IsRun)
    skipRuns(Result, skipped("the manifest turns running off"));
  else
    runOutput(Candidate(Subject, Planned.Maker.Kind, Made->Path), Result);
  if (Wanted.Runs && Subject.IsRun && Planned.Reference)
    Arbiter.rule(Subject,
                 Planned.Reference->canRun() ? Planned.Reference->Path : "",
                 Made && Made->canRun() ? Made->Path : "", Result);
  std::string Folder = sys::path::parent_path(Store.outputOf(Planned)).str();
  for (Step &Each : Result.Steps)
    hideFolder(Each, Folder + '/');
  return Result;
}

bool JobRunner::awaitsTiming(const report::Job &Result) {
  return !Result.Steps.empty() && Result.Steps.back().Detail == NotTimedYet;
}

bool JobRunner::canReuse(const Task &Planned, const report::Job &Stored) const {
  if (any_of(Stored.Steps, isObstructed))
    return false;
  std::optional<Output> Made = outputOf(Planned);
  return !awaitsTiming(Stored) || (Made && sys::fs::exists(Made->Path));
}

void JobRunner::time(const Task &Planned, report::Job &Result) {
  Candidate Version(Planned.Subject, Planned.Maker.Kind,
                    outputOf(Planned)->Path);
  Result.Steps.pop_back();
  addStep(Result, Stage::Timing, Checks.time(Version, Result));
}

} // namespace apb::eval
