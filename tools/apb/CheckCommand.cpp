// `apb check`.

#include "Commands.h"
#include "apb/Check/Loops.h"
#include "apb/Support/Error.h"
#include "apb/Support/Files.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace apb {

static Expected<ExitStatus> runCheck(const CompilerFlags &Flags);

static Verb
    Check("check",
          "Run an OpenMP program, and report its races and clause errors",
          runCheck);
static const check::Settings Usual;

static cl::list<std::string> Paths(cl::Positional,
                                   cl::desc("FILE... [-- COMPILER-FLAGS]"),
                                   cl::sub(Check), cl::cat(Category));
static cl::opt<Format>
    ReportFormat("format", cl::desc("The report's format"),
                 cl::values(clEnumValN(Format::Text, "text", "For people"),
                            clEnumValN(Format::JSON, "json", "For programs")),
                 cl::sub(Check), cl::cat(Category));
static cl::list<std::string>
    Arguments("arg",
              cl::desc("An argument for the program; repeat it for more"),
              cl::value_desc("word"), cl::sub(Check), cl::cat(Category));
static cl::opt<std::string> Input("stdin",
                                  cl::desc("The program's standard input"),
                                  cl::value_desc("file"), cl::init(Usual.Input),
                                  cl::sub(Check), cl::cat(Category));
static cl::opt<bool> Loops(
    "loops",
    cl::desc(
        "Run without OpenMP, and tell which dependences each loop carried"),
    cl::sub(Check), cl::cat(Category));
static cl::opt<bool> NDSeq(
    "ndseq",
    cl::desc("Demand an equivalent sequential run, even without <apb/ndseq.h>"),
    cl::sub(Check), cl::cat(Category));
static cl::opt<bool>
    InOrder("in-order",
            cl::desc("Demand that that run has the source's own order"),
            cl::sub(Check), cl::cat(Category));
static cl::opt<unsigned>
    Seed("seed", cl::desc("The number of the first schedule (default 0)"),
         cl::sub(Check), cl::cat(Category));
static cl::opt<unsigned> Runs("runs",
                              cl::desc("How many schedules to try (default: "
                                       "one, or several if they can differ)"),
                              cl::sub(Check), cl::cat(Category));
static cl::opt<unsigned>
    Seconds("timeout", cl::desc("The limit for each run (default 60)"),
            cl::value_desc("seconds"), cl::init(Usual.Seconds), cl::sub(Check),
            cl::cat(Category));
static cl::opt<unsigned>
    Megabytes("memory", cl::desc("The limit for each run (default 8192)"),
              cl::value_desc("megabytes"), cl::init(Usual.Megabytes),
              cl::sub(Check), cl::cat(Category));

template <typename Outcome>
static Expected<ExitStatus> report(const Outcome &Found, bool HasErrors) {
  if (Error Failure = writeFile(OutputPath, ReportFormat == Format::JSON
                                                ? check::printJSON(Found)
                                                : check::printText(Found)))
    return Failure;
  return HasErrors        ? ExitStatus::Finding
         : Found.Obstacle ? ExitStatus::Inconclusive
                          : ExitStatus::Done;
}

static Expected<ExitStatus> runCheck(const CompilerFlags &Flags) {
  if (Seconds == 0 || Megabytes == 0 ||
      (Runs.getNumOccurrences() > 0 && Runs == 0))
    return createStringError(
        "--runs, --timeout and --memory must be at least 1");
  if (Loops && (NDSeq || InOrder || Runs != 0 || Seed != 0))
    return createStringError(
        "--loops runs the program once and sequentially, so it takes no "
        "--ndseq, --in-order, --runs or --seed");
  if (!sys::fs::exists(Input) || sys::fs::is_directory(Input))
    return fileError(Input, "there is no such file for --stdin");
  Expected<Sources> From = Sources::create(Flags);
  if (!From)
    return From.takeError();
  std::vector<SourceInput> Inputs;
  for (const std::string &Path :
       Paths.empty() ? From->allFiles() : std::vector<std::string>(Paths)) {
    if (sys::fs::equivalent(Path, OutputPath))
      return fileError(Path, "-o would replace this source with the report");
    Expected<std::vector<SourceInput>> Versions = From->load(Path);
    if (!Versions)
      return Versions.takeError();
    Inputs.push_back(std::move(Versions->front()));
  }
  if (Inputs.empty())
    return createStringError("name the program's sources, as in 'apb check "
                             "main.c work.c -- -Iinclude'");

  check::Settings Wanted = {installedPath(""),
                            Flags.value_or(std::vector<std::string>()),
                            Arguments,
                            Input,
                            Seed,
                            Runs,
                            Seconds,
                            Megabytes,
                            NDSeq,
                            InOrder};
  if (Loops) {
    Expected<check::LoopOutcome> Found = check::watchLoops(Inputs, Wanted);
    return Found ? report(*Found, Found->Crash.has_value()) : Found.takeError();
  }
  Expected<check::Outcome> Found = check::checkProgram(Inputs, Wanted);
  return Found ? report(*Found, !Found->Problems.empty()) : Found.takeError();
}

} // namespace apb
