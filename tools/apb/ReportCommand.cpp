// `apb report`.

#include "ReportOptions.h"
#include "apb/Report/Store.h"

using namespace llvm;

namespace apb {

static cl::list<std::string> ResultsPaths(cl::Positional, cl::OneOrMore,
                                          cl::desc("<results>..."),
                                          cl::sub(ReportCommand),
                                          cl::cat(Category));

Expected<ExitStatus> runReport() {
  Expected<report::Results> Found = report::loadAllResults(ResultsPaths);
  if (!Found)
    return Found.takeError();
  Expected<report::Verdicts> Recorded = loadRecordedVerdicts();
  if (!Recorded)
    return Recorded.takeError();
  return writeReport(*Found, *Recorded, ResultsPaths);
}

} // namespace apb
