// What the HTML page's script shows.

#ifndef APB_LIB_REPORT_PAGEDATA_H
#define APB_LIB_REPORT_PAGEDATA_H

#include "Formats.h"

namespace apb::report {

/// JSON that can stand in a `script` element. Page/report.js describes it.
std::string pageData(const Assessment &All, const RenderOptions &Options);

} // namespace apb::report

#endif
