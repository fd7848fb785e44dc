// Why a loop stays sequential. All wording comes from Reasons.def.

#ifndef APB_ANALYSIS_REASON_H
#define APB_ANALYSIS_REASON_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <string>
#include <vector>

namespace apb {

/// A place in the source; line 0 is nowhere.
struct Location {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
};

struct Reason {
  enum class Kind : uint8_t {
#define REASON(Kind, Name, Sentence, Hint) Kind,
#include "apb/Analysis/Reasons.def"
  };

  /// A place that shows the obstacle, such as one of two conflicting accesses.
  struct Note {
    Location Where;
    std::string Text;
  };

  Kind Why;
  std::string Subject;
  std::string Detail;
  std::vector<Note> Notes;

  llvm::StringRef name() const;
  std::string sentence() const;
  /// What would change the verdict; empty if nothing simple does.
  std::string hint() const;
};

/// One reason of each kind, with placeholders for its subject and detail.
std::vector<Reason> allReasons();

} // namespace apb

#endif
