// The reports of an evaluation.

#ifndef APB_REPORT_RENDER_H
#define APB_REPORT_RENDER_H

#include "apb/Report/Results.h"
#include "apb/Report/Verdicts.h"

namespace apb::report {

enum class ReportFormat : uint8_t { Text, JSON, CSV, Markdown, HTML, JUnit };
enum class CSVTable : uint8_t { Metrics, Warnings, Loops, Programs };

struct RenderOptions {
  ReportFormat Format = ReportFormat::Text;
  CSVTable Table = CSVTable::Metrics;
  /// Text and Markdown list every warning, and not just the first few.
  bool AllWarnings = false;
  /// What follows `apb verdict ID VERDICT` in the commands that reports
  /// suggest: the results' paths, and `--verdicts` if it is needed.
  std::vector<std::string> VerdictArguments;
};

std::string render(const Results &Found, const Verdicts &Recorded,
                   const RenderOptions &Options);

/// The values are exit statuses.
enum class Conclusion : uint8_t {
  NothingFound = 0,
  OpenWarning = 1,
  /// Nothing was found, but jobs are missing or could not be checked.
  Incomplete = 3
};

Conclusion conclude(const Results &Found, const Verdicts &Recorded);

} // namespace apb::report

#endif
