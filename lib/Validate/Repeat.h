// Runs a case several times, in a process of its own. Suite/main.c is the other
// end.

#ifndef APB_LIB_VALIDATE_REPEAT_H
#define APB_LIB_VALIDATE_REPEAT_H

#include "Compiler.h"
#include "apb/Validate/Validate.h"

namespace apb::validate {

struct Tally {
  unsigned Runs = 0;
  unsigned Failures = 0;
  /// The case asked for something that this implementation does not have.
  bool IsUnsupported = false;
  /// Of the first failure, or of the lack of support.
  std::string Reason;
};

std::map<std::string, std::string> environmentOf(const Case &Which,
                                                 unsigned Threads);

enum class Until : bool { FirstFailure, LastRepeat };

/// A crash or a hang is a failed run. There are no more runs after a hang.
Tally repeat(const Case &Which, const Built &Code, unsigned Threads,
             const Settings &How, Until End);

} // namespace apb::validate

#endif
