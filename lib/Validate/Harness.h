// Joins cases and the code that runs them into one source. The cases are there
// in full, so a compiler's wrapper sees every directive in the file it is
// given.

#ifndef APB_LIB_VALIDATE_HARNESS_H
#define APB_LIB_VALIDATE_HARNESS_H

#include "apb/Validate/Suite.h"
#include "llvm/ADT/ArrayRef.h"

namespace apb::validate {

struct Harness {
  std::string Header, Main, Probe;

  static llvm::Expected<Harness> load(const std::string &Folder);

  /// A program whose first argument is the index of the case to run.
  std::string programOf(llvm::ArrayRef<const Case *> Cases) const;
  std::string probeProgram() const;
};

/// Whether it has anything that would change the cases after it in a source.
bool needsOwnProgram(const Case &Which);

} // namespace apb::validate

#endif
