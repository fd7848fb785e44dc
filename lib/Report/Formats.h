// One writer for each format, and what they all start from.

#ifndef APB_LIB_REPORT_FORMATS_H
#define APB_LIB_REPORT_FORMATS_H

#include "Metrics.h"
#include "Warnings.h"
#include "apb/Report/Render.h"

namespace apb::report {

struct Assessment {
  const Results &Found;
  Metrics Sums;
  std::vector<Warning> Warnings;
};

std::string textReport(const Assessment &All, const RenderOptions &Options);
std::string jsonReport(const Assessment &All);
std::string junitReport(const Assessment &All);
std::string csvReport(const Assessment &All, CSVTable Which);
std::string markdownReport(const Assessment &All, const RenderOptions &Options);
std::string htmlReport(const Assessment &All, const RenderOptions &Options);

} // namespace apb::report

#endif
