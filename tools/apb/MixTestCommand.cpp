// `apb mixtest`.

#include "Commands.h"
#include "apb/MixTest/MixTest.h"
#include "apb/Support/Error.h"
#include "apb/Support/Files.h"
#include "apb/Support/Process.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace apb {

static Expected<ExitStatus> runMixTest(const CompilerFlags &Flags);

static Verb MixTest(
    "mixtest",
    "Find atomics that break when two compilers' code is linked together",
    runMixTest);

namespace {
enum class MixFormat : uint8_t { Text, JSON, Graphviz };
enum class Part : uint8_t { All, Mappings, Layout };
} // namespace

static cl::list<std::string> Paths(cl::Positional,
                                   cl::desc("[LITMUS-FILE-OR-FOLDER...]"),
                                   cl::sub(MixTest), cl::cat(Category));
static cl::list<std::string>
    Profiles("profile",
             cl::desc("A compiler and its flags; repeat it for more"),
             cl::value_desc("command"), cl::sub(MixTest), cl::cat(Category));
static cl::opt<MixFormat>
    ReportFormat("format", cl::desc("The report's format"),
                 cl::values(clEnumValN(MixFormat::Text, "text", "For people"),
                            clEnumValN(MixFormat::JSON, "json", "For programs"),
                            clEnumValN(MixFormat::Graphviz, "dot",
                                       "The bugs' executions, for Graphviz")),
                 cl::sub(MixTest), cl::cat(Category));
static cl::opt<Part> Checked(
    "check", cl::desc("What to compare"),
    cl::values(clEnumValN(Part::All, "all", "Both of these (the default)"),
               clEnumValN(Part::Mappings, "mappings", "The instructions"),
               clEnumValN(Part::Layout, "layout",
                          "Size, alignment and lock-freedom")),
    cl::sub(MixTest), cl::cat(Category));
static cl::list<std::string>
    Only("only", cl::desc("Only the tests with such names; repeat it for more"),
         cl::value_desc("glob"), cl::sub(MixTest), cl::cat(Category));
static cl::list<unsigned>
    Widths("width",
           cl::desc("The shipped tests' widths (default: those that every "
                    "profile does lock-free)"),
           cl::value_desc("bits,..."), cl::CommaSeparated, cl::sub(MixTest),
           cl::cat(Category));
static cl::opt<unsigned>
    Shown("show", cl::desc("How many bugs to give in full (default 3)"),
          cl::value_desc("count"), cl::init(3), cl::sub(MixTest),
          cl::cat(Category));
static cl::opt<bool> Runs("run",
                          cl::desc("Also execute the mixes on this machine"),
                          cl::sub(MixTest), cl::cat(Category));
static cl::opt<unsigned>
    Iterations("iterations",
               cl::desc("How often --run executes each mix (default 1000)"),
               cl::value_desc("count"), cl::init(1000), cl::sub(MixTest),
               cl::cat(Category));
static cl::opt<bool>
    Decides("decide",
            cl::desc("Compile nothing; decide each test's condition under its "
                     "own memory model"),
            cl::sub(MixTest), cl::cat(Category));
static cl::opt<std::string>
    TestFolder("write-tests",
               cl::desc("Compile nothing; write the shipped tests there"),
               cl::value_desc("folder"), cl::sub(MixTest), cl::cat(Category));

static Error checkUsage(const CompilerFlags &Flags) {
  bool Writes = !TestFolder.empty();
  if (Flags)
    return createStringError("put compiler flags inside each profile, as in "
                             "--profile 'clang-22 -O2'");
  if (!Profiles.empty() + Decides + Writes != 1)
    return createStringError("give either profiles, as in \"apb mixtest "
                             "--profile 'gcc -O2' --profile "
                             "'clang-22 -O2'\", or --decide, or --write-tests");
  if (Profiles.empty() &&
      (Runs || Checked != Part::All || ReportFormat == MixFormat::Graphviz))
    return createStringError(
        "--run, --check and --format=dot need a --profile");
  if (Checked == Part::Layout &&
      (Runs || !Paths.empty() || !Only.empty() || !Widths.empty()))
    return createStringError("--check=layout uses no litmus tests, so it takes "
                             "no files, --only, --width or --run");
  if (!Paths.empty() && (Writes || !Widths.empty()))
    return createStringError(
        "--width and --write-tests are for the shipped tests; name no files");
  for (unsigned Bits : Widths)
    if (!is_contained(mixtest::AllWidths, Bits))
      return createStringError("--width must be 8, 16, 32, 64 or 128");
  if (Iterations == 0 || (Iterations.getNumOccurrences() > 0 && !Runs))
    return createStringError(
        "--iterations needs --run, and must be at least 1");
  for (const std::string &Path : Paths)
    if (sys::fs::equivalent(Path, OutputPath))
      return fileError(Path, "-o would replace this test with the report");
  return Error::success();
}

static Expected<ExitStatus> decide(const mixtest::Selection &Tests) {
  Expected<std::vector<mixtest::Verdict>> Verdicts =
      mixtest::decideTests(Tests);
  if (!Verdicts)
    return Verdicts.takeError();
  if (Error Failure =
          writeFile(OutputPath, ReportFormat == MixFormat::JSON
                                    ? mixtest::printJSON(*Verdicts)
                                    : mixtest::printText(*Verdicts)))
    return Failure;
  return all_of(*Verdicts,
                [](const mixtest::Verdict &Each) {
                  return Each.Holds.has_value();
                })
             ? ExitStatus::Done
             : ExitStatus::Inconclusive;
}

static Expected<ExitStatus> runMixTest(const CompilerFlags &Flags) {
  if (Error Failure = checkUsage(Flags))
    return Failure;
  mixtest::Selection Tests = {Paths, Only, Widths};
  if (Decides)
    return decide(Tests);
  if (!TestFolder.empty()) {
    if (Error Failure = mixtest::writeTests(Tests, TestFolder))
      return Failure;
    return ExitStatus::Done;
  }
  InterruptScope Interrupts;
  Expected<mixtest::Report> Found =
      mixtest::mixTest({Profiles, Tests, Checked != Part::Layout,
                        Checked != Part::Mappings, Runs ? Iterations : 0U});
  if (wasInterrupted()) {
    consumeError(Found.takeError());
    errs() << "apb: interrupted, so there is no report\n";
    return ExitStatus::Inconclusive;
  }
  if (!Found)
    return Found.takeError();
  if (Error Failure =
          writeFile(OutputPath, ReportFormat == MixFormat::JSON
                                    ? mixtest::printJSON(*Found)
                                : ReportFormat == MixFormat::Text
                                    ? mixtest::printText(*Found, Shown)
                                    : mixtest::printGraphs(*Found, Shown)))
    return Failure;
  // The graphs have no place for the rest of the report.
  if (ReportFormat == MixFormat::Graphviz)
    errs() << mixtest::printText(*Found, 0);
  return !Found->Bugs.empty() || !Found->Layouts.empty() ? ExitStatus::Finding
         : Found->Gaps.empty() ? ExitStatus::Done
                               : ExitStatus::Inconclusive;
}

} // namespace apb
