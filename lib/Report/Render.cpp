#include "apb/Report/Render.h"
#include "Formats.h"
#include "Wording.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace apb::report {

std::string render(const Results &Found, const Verdicts &Recorded,
                   const RenderOptions &Options) {
  Assessment All = {Found, measure(Found), rankWarnings(Found, Recorded)};
  switch (Options.Format) {
  case ReportFormat::Text:
    return textReport(All, Options);
  case ReportFormat::JSON:
    return jsonReport(All);
  case ReportFormat::CSV:
    return csvReport(All, Options.Table);
  case ReportFormat::Markdown:
    return markdownReport(All, Options);
  case ReportFormat::HTML:
    return htmlReport(All, Options);
  case ReportFormat::JUnit:
    return junitReport(All);
  }
  llvm_unreachable("every format is handled");
}

Conclusion conclude(const Results &Found, const Verdicts &Recorded) {
  if (any_of(rankWarnings(Found, Recorded), std::mem_fn(&Warning::isOpen)))
    return Conclusion::OpenWarning;
  return gapOf(Found).empty() ? Conclusion::NothingFound
                              : Conclusion::Incomplete;
}

} // namespace apb::report
