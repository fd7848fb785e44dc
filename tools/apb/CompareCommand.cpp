// `apb compare`.

#include "Commands.h"
#include "LoadSnapshot.h"
#include "apb/Judge/FilePairs.h"
#include "apb/Judge/Report.h"
#include "apb/Support/Files.h"
#include <future>

using namespace llvm;

namespace apb {

static cl::opt<std::string> ReferencePath(cl::Positional, cl::Required,
                                          cl::desc("<reference>"),
                                          cl::sub(CompareCommand),
                                          cl::cat(Category));
static cl::opt<std::string> CandidatePath(cl::Positional, cl::Required,
                                          cl::desc("<candidate>"),
                                          cl::sub(CompareCommand),
                                          cl::cat(Category));
static cl::opt<bool> ShowHarmless("harmless",
                                  cl::desc("List the harmless differences too"),
                                  cl::sub(CompareCommand), cl::cat(Category));

/// A file that one side lacks has no loops there.
static Expected<Snapshot> loadSide(const std::optional<std::string> &Path,
                                   const Sources &From) {
  if (!Path)
    return Snapshot();
  return loadSnapshot(*Path, From);
}

Expected<ExitStatus> runCompare(const Sources &From) {
  Expected<std::vector<judge::FilePair>> Pairs =
      judge::pairFiles(ReferencePath, CandidatePath);
  if (!Pairs)
    return Pairs.takeError();
  std::vector<judge::Judgement> Loops;
  for (const judge::FilePair &Pair : *Pairs) {
    Snapshot Reference;
    Snapshot Candidate;
    std::future<Error> Other = std::async(std::launch::async, [&] {
      return loadSide(Pair.Reference, From).moveInto(Reference);
    });
    Error Own = loadSide(Pair.Candidate, From).moveInto(Candidate);
    if (Error Failure = joinErrors(Other.get(), std::move(Own)))
      return Failure;
    append_range(Loops, judge::compare(Reference, Candidate, ChosenRules));
  }

  if (Error Failure =
          writeFile(OutputPath, OutputFormat == Format::JSON
                                    ? judge::jsonReport(Loops)
                                    : judge::textReport(Loops, ShowHarmless)))
    return Failure;
  bool HasFinding = any_of(Loops, [](const judge::Judgement &Loop) {
    return judge::isFinding(Loop.Outcome);
  });
  return HasFinding ? ExitStatus::Finding : ExitStatus::Done;
}

} // namespace apb
