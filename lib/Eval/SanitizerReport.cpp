#include "SanitizerReport.h"
#include "Printout.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <set>

using namespace llvm;

namespace apb::eval {

/// The line in \p File of a frame such as "#0 f /tmp/a.c:12:5 (program+0x1)".
static std::optional<unsigned> lineOf(StringRef Frame, StringRef File) {
  StringRef Place = Frame.rsplit(("/" + File + ":").str()).second;
  unsigned Line = 0;
  if (Place.consumeInteger(10, Line) || Line == 0)
    return std::nullopt;
  return Line;
}

std::optional<report::Step> readSanitizerReport(StringRef Printed,
                                                StringRef Source) {
  static const Regex Heading(
      "(WARNING|ERROR): ((Thread|Address)Sanitizer: (data race|[^ ]+))");
  static const Regex Access("^ *(previous )?(atomic )?(read|write) of size",
                            Regex::IgnoreCase);
  StringRef File = sys::path::filename(Source);
  Words Findings;
  bool HasRace = false;
  std::set<unsigned> Lines;
  // What the next stack belongs to; empty for an allocation or a thread.
  std::string Subject;
  for (StringRef Line : split(Printed, '\n')) {
    SmallVector<StringRef, 5> Parts;
    if (Line.contains("Sanitizer: ") && Heading.match(Line, &Parts)) {
      HasRace |= Parts[4] == "data race";
      Findings.push_back(Parts[2].str());
      Subject = "raised";
    } else if (Findings.empty()) {
      continue;
    } else if (Access.match(Line)) {
      Subject = Line.split(" of size").first.trim().lower();
    } else if (Line.trim().empty()) {
      Subject.clear();
    } else if (Line.ltrim().starts_with("#") && !Subject.empty()) {
      if (std::optional<unsigned> Number = lineOf(Line, File)) {
        Lines.insert(*Number);
        Findings.back() += ", " + Subject + " at line " + utostr(*Number);
        Subject.clear();
      }
    }
  }
  if (Findings.empty())
    return std::nullopt;
  sort(Findings);
  Findings.erase(unique(Findings), Findings.end());
  return report::Step{.Outcome = HasRace ? report::Status::Race
                                         : report::Status::Crashed,
                      .Detail = excerptOf(join(Findings, "\n")),
                      .Lines = {Lines.begin(), Lines.end()}};
}

} // namespace apb::eval
