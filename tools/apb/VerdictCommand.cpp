// `apb verdict`.

#include "ReportOptions.h"
#include "apb/Report/Decide.h"
#include "apb/Report/Store.h"
#include "apb/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace apb {

using report::Decision;
using report::DecisionNames;

static cl::opt<std::string> WarningID(cl::Positional, cl::Required,
                                      cl::desc("<id>"), cl::sub(VerdictCommand),
                                      cl::cat(Category));
static cl::opt<std::string>
    DecisionName(cl::Positional, cl::Required,
                 cl::desc("bug|harmless|reference-wrong|clear"),
                 cl::sub(VerdictCommand), cl::cat(Category));
static cl::list<std::string> ResultsPaths(cl::Positional, cl::OneOrMore,
                                          cl::desc("<results>..."),
                                          cl::sub(VerdictCommand),
                                          cl::cat(Category));
static cl::opt<std::string> Note("note", cl::desc("Why, for later readers"),
                                 cl::value_desc("text"),
                                 cl::sub(VerdictCommand), cl::cat(Category));

/// None for "clear".
static Expected<std::optional<Decision>> chosenDecision() {
  if (DecisionName == "clear")
    return std::nullopt;
  const auto *Name = find(DecisionNames, DecisionName.getValue());
  if (Name == DecisionNames.end())
    return createStringError("unknown verdict '" + DecisionName +
                             "'; expected " + join(DecisionNames, ", ") +
                             " or clear");
  return static_cast<Decision>(Name - DecisionNames.begin());
}

Expected<ExitStatus> runVerdict() {
  Expected<std::optional<Decision>> What = chosenDecision();
  if (!What)
    return What.takeError();
  Expected<report::Results> Found = report::loadAllResults(ResultsPaths);
  if (!Found)
    return Found.takeError();
  Expected<report::Verdicts> Recorded = sys::fs::exists(verdictsPath())
                                            ? loadRecordedVerdicts()
                                            : report::Verdicts();
  if (!Recorded)
    return Recorded.takeError();

  std::string Before = report::toJSON(*Recorded);
  Expected<std::string> Done = report::decide(
      *Found, *Recorded, WarningID, *What,
      Note.getNumOccurrences() ? std::optional(Note.getValue()) : std::nullopt);
  if (!Done)
    return Done.takeError();
  if (std::string After = report::toJSON(*Recorded); After != Before)
    if (Error Failure = writeFile(verdictsPath(), After))
      return Failure;
  if (Error Failure = writeFile(OutputPath, *Done + '\n'))
    return Failure;
  return ExitStatus::Done;
}

} // namespace apb
