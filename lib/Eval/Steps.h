// The steps that several stages of a job end with.

#ifndef APB_LIB_EVAL_STEPS_H
#define APB_LIB_EVAL_STEPS_H

#include "Printout.h"
#include "apb/Report/Results.h"
#include "apb/Support/Process.h"

namespace apb::eval {

using report::Stage;
using report::Status;
using report::Step;

/// Begins the Detail of a step that the machine or the reference kept from
/// being checked. A job with such a step is tried again by the next run.
inline constexpr llvm::StringLiteral ObstaclePrefix = "cannot be checked: ";

inline Step passed() { return {.Outcome = Status::Passed}; }

inline Step skipped(const llvm::Twine &Reason) {
  return {.Outcome = Status::Skipped, .Detail = Reason.str()};
}

inline Step obstructed(const llvm::Twine &Cause) {
  return skipped(ObstaclePrefix + Cause);
}

inline bool isObstructed(const Step &Done) {
  return Done.Outcome == Status::Skipped &&
         Done.Detail.starts_with(ObstaclePrefix);
}

inline bool isFailure(const Step &Done) {
  return Done.Outcome != Status::Passed && Done.Outcome != Status::Skipped;
}

/// For a child that did not succeed; \p Who is as in "the tool".
inline Step failureOf(llvm::StringRef Who, const ProcessResult &Child) {
  std::string Detail = (Who + " " + Child.describe()).str();
  if (Child.How == Ending::NotStarted)
    return obstructed(Detail);
  if (!Child.Err.empty())
    Detail += "\n" + excerptOf(Child.Err);
  return {.Outcome = Child.How == Ending::Signaled   ? Status::Crashed
                     : Child.How == Ending::TimedOut ? Status::TimedOut
                                                     : Status::Failed,
          .Detail = Detail};
}

} // namespace apb::eval

#endif
