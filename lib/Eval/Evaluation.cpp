#include "apb/Eval/Evaluation.h"
#include "JobKey.h"
#include "JobRunner.h"
#include "apb/Support/Error.h"
#include "apb/Support/Progress.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/ThreadPool.h"

using namespace llvm;

namespace apb::eval {

/// A program's jobs come together, so that they share its sequential runs.
static Expected<std::vector<Task>>
planJobs(const Collection &Programs, ArrayRef<Tool> Tools, JobKeys &Keys) {
  StringSet<> Names;
  std::vector<CommandTemplate> Templates(Tools.size());
  for (auto [Maker, Template] : zip(Tools, Templates)) {
    if (!Names.insert(Maker.Name).second)
      return createStringError("two tools are named '" + Maker.Name + "'");
    if (Maker.Kind == ToolKind::Command)
      if (Error Failure = parseTemplate(Maker.Text).moveInto(Template))
        return Failure;
  }
  std::vector<Task> Plan;
  for (const Program &Subject : Programs.Programs) {
    std::optional<Output> Reference =
        findOutput(Programs.ReferenceFolder, Subject);
    for (auto [Maker, Template] : zip(Tools, Templates)) {
      Task Next = {Subject, Maker, Reference, Template};
      if (Maker.Kind == ToolKind::Folder)
        Next.Given = findOutput(Maker.Text, Subject);
      Next.Key = Keys.keyOf(Next);
      Plan.push_back(std::move(Next));
    }
  }
  return Plan;
}

namespace {

/// Runs the jobs of one shard, and stores each as it finishes.
class Shard {
public:
  Shard(ArrayRef<Task> Plan, size_t ToolCount, const Settings &Wanted,
        JobRunner &Runner, const JobStore &Store)
      : Wanted(Wanted), Runner(Runner), Store(Store) {
    // Whole programs are dealt out, unless that would leave a shard empty.
    size_t Batch = Plan.size() / ToolCount >= Wanted.Shards ? ToolCount : 1;
    for (auto [Number, Planned] : enumerate(Plan))
      if (Number / Batch % Wanted.Shards == Wanted.Shard)
        Entries.push_back({Planned});
  }

  Error checkReferences() {
    for (const Entry &Each : Entries)
      if (Error Failure = Runner.checkReference(Each.Planned))
        return Failure;
    return Error::success();
  }

  /// Returns how many stored jobs hold.
  Expected<unsigned> resume() {
    unsigned Reused = 0;
    for (Entry &Each : Entries) {
      std::optional<report::Job> Stored = Store.load(Each.Planned);
      if (!Stored || !Runner.canReuse(Each.Planned, *Stored))
        continue;
      // The number of planned jobs in its heading may have changed.
      if (Error Failure = Store.save(Each.Planned, *Stored))
        return Failure;
      Each.Result = std::move(Stored);
      ++Reused;
    }
    return Reused;
  }

  Error runJobs() {
    return forEach([](const Entry &Each) { return !Each.Result; },
                   Wanted.Workers, "",
                   [&](const Entry &Each) { return Runner.run(Each.Planned); });
  }

  Error timeJobs() {
    return forEach(
        [](const Entry &Each) {
          return Each.Result && JobRunner::awaitsTiming(*Each.Result);
        },
        /*Workers=*/1, ", timed",
        [&](const Entry &Each) -> Expected<report::Job> {
          report::Job Timed = *Each.Result;
          Runner.time(Each.Planned, Timed);
          return Timed;
        });
  }

  std::vector<report::Job> takeJobs() {
    std::vector<report::Job> Jobs;
    for (Entry &Each : Entries)
      if (Each.Result)
        Jobs.push_back(std::move(*Each.Result));
    return Jobs;
  }

private:
  struct Entry {
    const Task &Planned;
    std::optional<report::Job> Result;
  };

  /// Stops at the first error, and keeps nothing that an interruption touched.
  Error forEach(function_ref<bool(const Entry &)> IsDue, unsigned Workers,
                StringRef Note,
                function_ref<Expected<report::Job>(const Entry &)> Work) {
    Progress Meter(count_if(Entries, IsDue), /*Logs=*/true);
    std::atomic<bool> HasFailed = false;
    std::string FirstFailure;
    auto Advance = [&](Entry &Each) -> Error {
      Expected<report::Job> Done = Work(Each);
      if (!Done || wasInterrupted())
        return Done.takeError();
      Each.Result = std::move(*Done);
      if (Error Failure = Store.save(Each.Planned, *Each.Result))
        return Failure;
      Meter.finished(Each.Planned.Subject.Name + " (" +
                     Each.Planned.Maker.Name + Note.str() + ")");
      return Error::success();
    };
    DefaultThreadPool Pool(hardware_concurrency(Workers));
    for (Entry &Each : make_filter_range(Entries, IsDue))
      Pool.async([&, Due = &Each] {
        if (HasFailed || wasInterrupted())
          return;
        std::string Failure = toString(Advance(*Due));
        if (!Failure.empty() && !HasFailed.exchange(true))
          FirstFailure = Failure;
      });
    Pool.wait();
    if (HasFailed)
      return createStringError(FirstFailure);
    return Error::success();
  }

  const Settings &Wanted;
  JobRunner &Runner;
  const JobStore &Store;
  std::vector<Entry> Entries;
};

} // namespace

static Words obstaclesIn(ArrayRef<report::Job> Jobs) {
  Words Obstacles;
  for (const report::Job &Done : Jobs)
    for (const Step &Blocked : make_filter_range(Done.Steps, isObstructed))
      if (std::string Cause = Blocked.Detail.substr(ObstaclePrefix.size());
          !is_contained(Obstacles, Cause))
        Obstacles.push_back(std::move(Cause));
  return Obstacles;
}

Expected<Evaluation> evaluate(const Collection &Programs, ArrayRef<Tool> Tools,
                              const Settings &Wanted) {
  InterruptScope Interruptible;
  ScratchFolder Scratch;
  if (Scratch.path().empty())
    return createStringError("cannot make a temporary folder; check TMPDIR");
  Toolchain Compilers(Wanted, Scratch.path());
  JobKeys Keys(Wanted, Compilers.files());
  Expected<std::vector<Task>> Plan = planJobs(Programs, Tools, Keys);
  if (!Plan)
    return Plan.takeError();

  Evaluation Result;
  Result.Found = {Programs.Name, Wanted.Target,
                  Wanted.Rules == judge::RuleSet::APB ? "apb" : "autoparbench",
                  Wanted.Threads, static_cast<unsigned>(Plan->size())};
  JobStore Store(Wanted.ResultsFolder, Result.Found);
  JobRunner Runner(Wanted, Compilers, Store, Scratch.path());
  Shard Ours(*Plan, Tools.size(), Wanted, Runner, Store);
  if (Error Failure = Ours.checkReferences())
    return Failure;
  if (Error Failure = Store.prepare(*Plan))
    return Failure;
  if (Error Failure = Ours.resume().moveInto(Result.Reused))
    return Failure;
  if (Error Failure = Ours.runJobs())
    return Failure;
  if (Error Failure = Ours.timeJobs())
    return Failure;
  Result.Found.Jobs = Ours.takeJobs();
  Result.Obstacles = obstaclesIn(Result.Found.Jobs);
  Result.WasInterrupted = wasInterrupted();
  return Result;
}

} // namespace apb::eval
