// What a user has decided about warnings, kept in a file of its own.

#ifndef APB_REPORT_VERDICTS_H
#define APB_REPORT_VERDICTS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <array>
#include <map>
#include <vector>

namespace apb::report {

enum class Decision : uint8_t { Bug, Harmless, ReferenceWrong };

inline constexpr std::array<llvm::StringLiteral, 3> DecisionNames = {
    "bug", "harmless", "reference-wrong"};

inline llvm::StringRef nameOf(Decision Value) {
  return DecisionNames[static_cast<size_t>(Value)];
}

struct RecordedVerdict {
  Decision What = Decision::Bug;
  std::string Note;
  /// The wrong runs that the loop was blamed for when the user decided, as in
  /// "sanitizer race", and what else tells them apart. The verdict covers no
  /// others.
  std::vector<std::string> Runs;
  // These tell a reader of the file what the warning was.
  std::string Tool;
  std::string Program;
  std::string Target;
  std::string Summary;
};

/// By warning id.
using Verdicts = std::map<std::string, RecordedVerdict>;

llvm::Expected<Verdicts> loadVerdicts(llvm::StringRef Path);
std::string toJSON(const Verdicts &Recorded);

} // namespace apb::report

#endif
