#include "apb/Judge/Judgement.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ErrorHandling.h"

namespace apb::judge {

Rank rankOf(const Judgement &Loop) {
  switch (Loop.Outcome) {
  case Verdict::TP:
  case Verdict::TN:
    return Rank::NoFinding;
  case Verdict::FP:
    return Rank::FalsePositive;
  case Verdict::DP:
    return Loop.Differences.empty() || canChangeResult(Loop)
               ? Rank::CanChangeResult
               : Rank::Miss;
  case Verdict::NA:
    return Rank::Unmatched;
  case Verdict::FN:
    return Loop.IsInsideParallelLoop ? Rank::InnerMiss : Rank::Miss;
  }
  llvm_unreachable("every verdict is handled");
}

bool canChangeResult(const Judgement &Loop) {
  return !Loop.Differences.empty() &&
         Loop.Differences.front().Harm == Effect::CanChangeResult;
}

std::string nameOf(const Judgement &Loop) {
  std::string Ordinal = llvm::utostr(Loop.ID.Ordinal);
  return Loop.Callee.empty() ? "loop " + Ordinal + " of " + Loop.ID.Function
                             : "call " + Ordinal + " of " + Loop.Callee +
                                   " in " + Loop.ID.Function;
}

std::string meaningOf(const Judgement &Loop) {
  switch (Loop.Outcome) {
  case Verdict::TP:
    return "is parallel on both sides";
  case Verdict::FP:
    if (!Loop.Callee.empty() && canChangeResult(Loop))
      return "is parallel in a way that can change the result";
    return Loop.Guard.empty()
               ? "is parallel, but sequential in the reference"
               : "is parallel under a guard, but sequential in the reference";
  case Verdict::TN:
    return "is sequential on both sides";
  case Verdict::FN:
    return "is sequential, but parallel in the reference";
  case Verdict::DP:
    return rankOf(Loop) == Rank::CanChangeResult
               ? "is parallel in a way that can change the result"
               : "is parallel in another way than the reference";
  case Verdict::NA:
    return Loop.Candidate ? "is not in the reference"
                          : "is not in the candidate";
  }
  llvm_unreachable("every verdict is handled");
}

} // namespace apb::judge
