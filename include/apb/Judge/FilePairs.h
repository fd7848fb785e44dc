// Decides which file of a candidate is compared with which of a reference.

#ifndef APB_JUDGE_FILEPAIRS_H
#define APB_JUDGE_FILEPAIRS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace apb::judge {

struct FilePair {
  std::optional<std::string> Reference;
  std::optional<std::string> Candidate;
};

/// Two files make one pair. In two folders, files are paired by their relative
/// paths without the extensions below, in the order of those paths. Where one
/// folder has several such files, the first of these is taken: `x.apb.json`,
/// `x.c.json`, `x.json`, `x.apb.c`, `x.c.optrpt`, `x.optrpt`, `x.c`.
llvm::Expected<std::vector<FilePair>> pairFiles(llvm::StringRef Reference,
                                                llvm::StringRef Candidate);

} // namespace apb::judge

#endif
