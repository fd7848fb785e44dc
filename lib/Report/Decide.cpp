#include "apb/Report/Decide.h"
#include "Wording.h"
#include "apb/Report/Escape.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace apb::report {

Expected<std::string> decide(const Results &Found, Verdicts &Recorded,
                             const std::string &ID,
                             std::optional<Decision> What,
                             const std::optional<std::string> &Note) {
  // This also clears a verdict whose warning has gone.
  if (!What && Recorded.erase(ID))
    return printable(ID) + ": verdict cleared";
  std::vector<Warning> Warnings = rankWarnings(Found, Recorded);
  auto Match = std::ranges::find(Warnings, ID, &Warning::ID);
  if (Match == Warnings.end())
    return createStringError("no warning has the id '" + printable(ID) +
                             "'; 'apb report --all-warnings' lists them");
  if (!What)
    return ID + ": there is no verdict to clear";

  RecordedVerdict &Entry = Recorded[ID];
  Entry.What = *What;
  Entry.Note = Note.value_or(Entry.Note);
  Entry.Tool = Match->From->Tool;
  Entry.Program = Match->From->Program;
  Entry.Target = Found.Target;
  Entry.Summary = summaryOf(*Match);
  if (Match->Loop)
    for (const Step *Run : Match->Evidence)
      for (const std::string &Mark : marksOf(*Run, *Match->From, *Match->Loop))
        if (!is_contained(Entry.Runs, Mark))
          Entry.Runs.push_back(Mark);
  return printable(ID + ": " + nameOf(*What).str() + ": " + Entry.Tool +
                   " on " + Entry.Program + ": " + Entry.Summary);
}

} // namespace apb::report
