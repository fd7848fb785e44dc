// The options that `apb eval`, `apb report` and `apb verdict` share.

#ifndef APB_TOOLS_APB_REPORTOPTIONS_H
#define APB_TOOLS_APB_REPORTOPTIONS_H

#include "Commands.h"
#include "apb/Report/Render.h"

namespace apb {

/// `--verdicts`, or its default.
std::string verdictsPath();

/// None if `--verdicts` is not given and its default does not exist. Call it
/// before long work, so that a bad file is reported at once.
llvm::Expected<report::Verdicts> loadRecordedVerdicts();

/// Writes the report that `--format` and `-o` ask for. \p ResultsPaths are
/// where the results are stored, for the commands that the report suggests.
llvm::Expected<ExitStatus>
writeReport(const report::Results &Found, const report::Verdicts &Recorded,
            llvm::ArrayRef<std::string> ResultsPaths);

} // namespace apb

#endif
