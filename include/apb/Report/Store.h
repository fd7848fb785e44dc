// The stored form of results, and the merging of shards.

#ifndef APB_REPORT_STORE_H
#define APB_REPORT_STORE_H

#include "apb/Report/Results.h"
#include "llvm/Support/Error.h"

namespace apb::report {

/// Bytes that are not UTF-8 are taken as Latin-1.
std::string toJSON(const Results &Found);

/// Reads a results file, a JSON report, or a folder that holds `jobs/*.json`.
llvm::Expected<Results> loadResults(llvm::StringRef Path);

/// Loads and merges; an error names the file that does not fit.
llvm::Expected<Results> loadAllResults(llvm::ArrayRef<std::string> Paths);

/// Sorts the jobs by program and tool, and keeps one of identical jobs. Fails
/// if collections, targets or rules differ, or two jobs conflict. Threads is 0
/// if the shards differ in it.
llvm::Expected<Results> mergeResults(std::vector<Results> Shards);

} // namespace apb::report

#endif
