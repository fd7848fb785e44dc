// The "apb-results" format.

#ifndef APB_LIB_REPORT_RESULTSJSON_H
#define APB_LIB_REPORT_RESULTSJSON_H

#include "apb/Report/Results.h"
#include "apb/Support/JSON.h"
#include "llvm/Support/Error.h"

namespace apb::report {

/// Everything but the jobs.
nlohmann::ordered_json writeHeading(const Results &Found);
nlohmann::ordered_json writeStep(const Step &Done);
nlohmann::ordered_json writeJob(const Job &Done);
nlohmann::ordered_json writeJobs(const Results &Found);

llvm::Expected<Results> readResultsFile(llvm::StringRef Path);

} // namespace apb::report

#endif
