// The steps that several stages of a job end with.

#ifndef APB_LIB_EVAL_STEPS_H
#define APB_LIB_EVAL_STEPS_H

#include "Printout.h"
#include "apb/Report/Results.h"
#include "apb/Support/Process.h"
#include "llvm/ADT/StringExtras.h"

namespace apb::eval {

using report::isObstructed;
using report::ObstaclePrefix;
using report::Stage;
using report::Status;
using report::Step;
using report::wentWrong;

inline Step passed() { return {.Outcome = Status::Passed}; }

inline Step skipped(const llvm::Twine &Reason) {
  return {.Outcome = Status::Skipped, .Detail = Reason.str()};
}

inline Step obstructed(const llvm::Twine &Cause) {
  return skipped(ObstaclePrefix + Cause);
}

/// Takes one of our folders out of the paths in \p Done, so that a result is
/// the same wherever it was made.
inline void hideFolder(Step &Done, llvm::StringRef Prefix) {
  Done.Detail = llvm::join(llvm::split(Done.Detail, Prefix), "");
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
