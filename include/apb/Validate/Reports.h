// The matrix, in each format.

#ifndef APB_VALIDATE_REPORTS_H
#define APB_VALIDATE_REPORTS_H

#include "apb/Validate/Validate.h"

namespace apb::validate {

/// It names each reproducer as a file in \p ReproducerFolder.
std::string textReport(const Matrix &All, llvm::StringRef ReproducerFolder);
std::string jsonReport(const Matrix &All);
std::string htmlReport(const Matrix &All);
std::string junitReport(const Matrix &All);

/// A line for each test, with its standard and its claim.
std::string testList(const std::vector<Test> &Tests);

/// The certainty in percent, rounded down, or the verdict's name.
std::string cellOf(const Result &Found);

} // namespace apb::validate

#endif
