// `apb eval`.

#include "ReportOptions.h"
#include "apb/Eval/Evaluation.h"
#include "apb/Report/Store.h"
#include "apb/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/WithColor.h"
#include <cmath>

using namespace llvm;

namespace apb {

namespace {

/// Puts an option under `apb eval`.
struct ForEval {
  void apply(cl::Option &Option) const {
    Option.addSubCommand(EvalCommand);
    Option.addCategory(Category);
  }
};

} // namespace

static cl::opt<std::string>
    Sequential("sequential", cl::desc("The programs (default: APB's own)"),
               cl::value_desc("folder"), ForEval());
static cl::opt<std::string>
    Reference("reference", cl::desc("Their references: sources or snapshots"),
              cl::value_desc("folder"), ForEval());
static cl::opt<std::string>
    Manifest("manifest", cl::desc("How the programs are built and run"),
             cl::value_desc("file"), ForEval());
static cl::list<std::string> Only("only",
                                  cl::desc("Evaluate these programs only"),
                                  cl::value_desc("glob"), ForEval());
static cl::opt<std::string>
    Target("target", cl::desc("What to parallelize for (default: cpu)"),
           cl::value_desc("cpu|simd|gpu"), cl::init("cpu"), ForEval());
static cl::list<std::string>
    ToolTexts("tool",
              cl::desc("apb (the default), apb-default, apb-restructure, "
                       "reference, polly, gcc, "
                       "or a command with {input}, {output}, {flags}, "
                       "{target}"),
              cl::value_desc("name[=command]"), ForEval());
static cl::list<std::string>
    OutputsTexts("outputs", cl::desc("A tool's outputs, already made"),
                 cl::value_desc("name=folder"), ForEval());
static cl::opt<bool> NoRun("no-run", cl::desc("Only classify the loops"),
                           ForEval());
static cl::opt<bool> NoTime("no-time", cl::desc("Do not time"), ForEval());
static cl::opt<bool> Time("time",
                          cl::desc("Time programs without a timing input too"),
                          ForEval());
static cl::opt<unsigned> Runs("runs",
                              cl::desc("Timed runs for a median (default: 3)"),
                              cl::value_desc("N"), cl::init(3), ForEval());
static cl::opt<unsigned>
    Threads("threads", cl::desc("A program's threads (default: one per core)"),
            cl::value_desc("N"), ForEval());
static cl::opt<double>
    Tolerance("tolerance",
              cl::desc("Relative, for printed numbers (default: 1e-6)"),
              cl::init(1e-6), ForEval());
static cl::opt<double>
    Timeout("timeout", cl::desc("For a tool or a program (default: 60)"),
            cl::value_desc("seconds"), cl::init(60), ForEval());
static cl::opt<double>
    BuildTimeout("build-timeout",
                 cl::desc("For a build or a snapshot (default: 300)"),
                 cl::value_desc("seconds"), cl::init(300), ForEval());
static cl::opt<std::string>
    Clang("clang", cl::desc("The Clang to build with (default: APB's)"),
          cl::value_desc("program"), ForEval());
static cl::opt<std::string> GCC("gcc", cl::desc("The GCC to build with"),
                                cl::value_desc("program"), cl::init("gcc"),
                                ForEval());
static cl::opt<std::string>
    Results("results", cl::desc("Where jobs are stored (default: apb-results)"),
            cl::value_desc("folder"), cl::init("apb-results"), ForEval());
static cl::opt<std::string>
    ShardText("shard", cl::desc("Run the K-th of N parts, counted from 1"),
              cl::value_desc("K/N"), cl::init("1/1"), ForEval());
static cl::opt<unsigned>
    Workers("j", cl::desc("Jobs to run at a time (default: one per core)"),
            cl::value_desc("N"), cl::Prefix, ForEval());

static Error checkOptions() {
  if (!is_contained({"cpu", "simd", "gpu"}, StringRef(Target)))
    return createStringError("--target: expected cpu, simd or gpu");
  if (Time && (NoTime || NoRun))
    return createStringError(
        "--time cannot be combined with --no-time or --no-run");
  if (!std::isfinite(Tolerance) || Tolerance < 0)
    return createStringError("--tolerance: expected a number, at least 0");
  for (const cl::opt<double> *Limit : {&Timeout, &BuildTimeout})
    if (!(*Limit > 0))
      return createStringError("--" + Limit->ArgStr + ": expected more than 0");
  for (const cl::opt<unsigned> *Count : {&Runs, &Threads})
    if (Count->getNumOccurrences() && *Count == 0)
      return createStringError("--" + Count->ArgStr + ": expected at least 1");
  if (Results.empty())
    return createStringError("--results: expected a folder");
  if (!Reference.empty() && Sequential.empty())
    return createStringError("--reference needs --sequential");
  if (NoRun && Reference.empty() && !Sequential.empty())
    return createStringError("--no-run needs --reference");
  // This would otherwise show only after all the work.
  if (StringRef Folder = sys::path::parent_path(OutputPath);
      !Folder.empty() && Folder != Results && !sys::fs::is_directory(Folder))
    return fileError(OutputPath, "cannot write: there is no such folder");
  return Error::success();
}

static Expected<eval::Settings> chosenSettings() {
  if (Error Failure = checkOptions())
    return Failure;
  eval::Settings Wanted;
  auto [Part, Parts] = StringRef(ShardText).split('/');
  if (Part.getAsInteger(10, Wanted.Shard) ||
      Parts.getAsInteger(10, Wanted.Shards) || Wanted.Shard == 0 ||
      Wanted.Shard > Wanted.Shards)
    return createStringError("--shard: expected K/N, with K from 1 to N");
  --Wanted.Shard;
  Wanted.Target = Target;
  Wanted.Rules = ChosenRules;
  Wanted.Runs = !NoRun;
  Wanted.Times = NoTime ? eval::Timing::Off
                 : Time ? eval::Timing::AnyInput
                        : eval::Timing::TimingInput;
  Wanted.Repeats = Runs;
  Wanted.Threads = hardware_concurrency(Threads).compute_thread_count();
  Wanted.Tolerance = Tolerance;
  Wanted.TimeLimit = Timeout;
  Wanted.BuildTimeLimit = BuildTimeout;
  Wanted.APBPath = sys::fs::getMainExecutable("apb", &EvalCommand);
  Wanted.DataFolder = installedPath("share/apb");
  Wanted.Clang = Clang;
  Wanted.GCC = GCC;
  Wanted.ResultsFolder = Results;
  Wanted.Workers = Workers;
  return Wanted;
}

static Expected<eval::Collection> chosenCollection(const eval::Settings &Wanted,
                                                   const eval::Words &Flags) {
  eval::CollectionOptions Options = {Sequential, Reference, Manifest,
                                     Flags,      Only,      Results};
  if (!Sequential.getNumOccurrences()) {
    std::string Ours = Wanted.DataFolder + "/collection/";
    Options.SequentialFolder = Ours + "sequential";
    Options.ReferenceFolder = Ours + Wanted.Target;
  }
  return eval::loadCollection(Options);
}

static Expected<std::vector<eval::Tool>>
chosenTools(const eval::Collection &Programs, const eval::Settings &Wanted) {
  eval::Words Texts = ToolTexts;
  if (Texts.empty() && OutputsTexts.empty())
    Texts = {"apb"};
  std::vector<eval::Tool> Tools;
  for (const std::string &Text : Texts)
    if (Error Failure = eval::parseTool(Text, Programs, Wanted.APBPath)
                            .moveInto(Tools.emplace_back()))
      return Failure;
  for (const std::string &Text : OutputsTexts)
    if (Error Failure = eval::parseOutputs(Text).moveInto(Tools.emplace_back()))
      return Failure;
  return Tools;
}

Expected<ExitStatus> runEval(const std::vector<std::string> &Flags) {
  eval::Settings Wanted;
  eval::Collection Programs;
  std::vector<eval::Tool> Tools;
  report::Verdicts Recorded;
  eval::Evaluation Done;
  if (Error Failure = chosenSettings().moveInto(Wanted))
    return Failure;
  if (Error Failure = chosenCollection(Wanted, Flags).moveInto(Programs))
    return Failure;
  if (Error Failure = chosenTools(Programs, Wanted).moveInto(Tools))
    return Failure;
  if (Error Failure = loadRecordedVerdicts().moveInto(Recorded))
    return Failure;
  if (Error Failure = eval::evaluate(Programs, Tools, Wanted).moveInto(Done))
    return Failure;

  if (Done.Reused > 0)
    WithColor::note(errs(), "apb")
        << "jobs reused from " << Results << ": " << Done.Reused << '\n';
  if (Done.WasInterrupted) {
    WithColor::note(errs(), "apb")
        << "interrupted; run the same command to resume\n";
    return ExitStatus::Inconclusive;
  }
  for (const std::string &Obstacle : Done.Obstacles)
    WithColor::warning(errs(), "apb") << "not checked: " << Obstacle << '\n';
  // Merging orders the jobs as `apb report` does.
  Expected<report::Results> Found =
      report::mergeResults({std::move(Done.Found)});
  if (!Found)
    return Found.takeError();
  return writeReport(*Found, Recorded, {Results});
}

} // namespace apb
