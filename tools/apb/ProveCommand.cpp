// `apb prove`.

#include "Commands.h"
#include "apb/Prove/Prove.h"
#include "apb/Support/Error.h"
#include "apb/Support/Files.h"
#include "apb/Support/Process.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace apb {

static Expected<ExitStatus> runProve(const CompilerFlags &Flags);

static Verb Prove("prove",
                  "Prove an MPI program correct and free of deadlock for any "
                  "number of processes",
                  runProve);

static constexpr prove::Settings Usual;
static constexpr unsigned MostSearched = 64;
static constexpr unsigned MostEffort = 100;

static cl::list<std::string> Paths(cl::Positional, cl::desc("FILE"),
                                   cl::sub(Prove), cl::cat(Category));
static cl::opt<Format>
    ReportFormat("format", cl::desc("The report's format"),
                 cl::values(clEnumValN(Format::Text, "text", "For people"),
                            clEnumValN(Format::JSON, "json", "For programs")),
                 cl::sub(Prove), cl::cat(Category));
static cl::opt<unsigned>
    Buffer("buffer",
           cl::desc("Assume that each channel buffers this many (default 0)"),
           cl::value_desc("messages"), cl::init(Usual.Buffer), cl::sub(Prove),
           cl::cat(Category));
static cl::opt<unsigned> Searched(
    "search",
    cl::desc("Seek a counterexample with up to this many (default 6; 0 for no "
             "search)"),
    cl::value_desc("processes"), cl::init(Usual.SearchLimit), cl::sub(Prove),
    cl::cat(Category));
static cl::opt<unsigned>
    Effort("effort", cl::desc("Multiply the provers' limits (default 1)"),
           cl::value_desc("factor"), cl::init(Usual.Effort), cl::sub(Prove),
           cl::cat(Category));
static cl::opt<bool> ListsGoals("goals", cl::desc("List the proved goals too"),
                                cl::sub(Prove), cl::cat(Category));
static cl::opt<bool> EmitsProjection(
    "emit-projection",
    cl::desc("Prove nothing; write the sequential program that Frama-C gets"),
    cl::sub(Prove), cl::cat(Category));

static Error checkUsage() {
  if (Paths.size() != 1)
    return createStringError(
        "name the program's one source, as in 'apb prove ring.c -- -Iinclude'");
  if (Searched > MostSearched)
    return createStringError("--search must be at most " + Twine(MostSearched));
  if (Effort == 0 || Effort > MostEffort)
    return createStringError("--effort must be from 1 to " + Twine(MostEffort));
  if (EmitsProjection && (ListsGoals || ReportFormat != Format::Text))
    return createStringError(
        "--emit-projection writes C, so it takes no --goals or --format");
  if (sys::fs::equivalent(Paths[0], OutputPath))
    return fileError(Paths[0], "-o would replace this source");
  return Error::success();
}

static Expected<ExitStatus> emitProjection(const SourceInput &Input,
                                           const prove::Settings &Wanted) {
  Expected<prove::ProjectedSource> Projected =
      prove::projectProgram(Input, Wanted);
  if (!Projected)
    return Projected.takeError();
  for (const prove::Remark &Each : Projected->Obstacles)
    errs() << Each.Where.File << ":" << Each.Where.Line
           << ": no projection: " << Each.Text << "\n";
  if (!Projected->Obstacles.empty())
    return ExitStatus::Inconclusive;
  if (Error Failure = writeFile(OutputPath, Projected->Text))
    return Failure;
  return ExitStatus::Done;
}

static Expected<ExitStatus> runProve(const CompilerFlags &Flags) {
  if (Error Failure = checkUsage())
    return Failure;
  Expected<Sources> From = Sources::create(Flags);
  if (!From)
    return From.takeError();
  Expected<std::vector<SourceInput>> Inputs = From->load(Paths[0]);
  if (!Inputs)
    return Inputs.takeError();
  if (Inputs->size() != 1)
    return fileError(Paths[0], "the database compiles it in several ways; give "
                               "the flags of one after --");
  prove::Settings Wanted = {Buffer, Searched, Effort};
  if (EmitsProjection)
    return emitProjection(Inputs->front(), Wanted);
  InterruptScope Interrupts;
  Expected<prove::Report> Found = prove::proveProgram(Inputs->front(), Wanted);
  if (!Found)
    return Found.takeError();
  if (wasInterrupted()) {
    errs() << "apb: interrupted, so there is no report\n";
    return ExitStatus::Inconclusive;
  }
  if (Error Failure =
          writeFile(OutputPath, ReportFormat == Format::JSON
                                    ? prove::printJSON(*Found)
                                    : prove::printText(*Found, ListsGoals)))
    return Failure;
  return Found->Answer == prove::Verdict::Proved    ? ExitStatus::Done
         : Found->Answer == prove::Verdict::Refuted ? ExitStatus::Finding
                                                    : ExitStatus::Inconclusive;
}

} // namespace apb
