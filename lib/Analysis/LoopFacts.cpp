#include "apb/Analysis/LoopFacts.h"
#include "llvm/Support/ErrorHandling.h"

namespace apb {

llvm::StringRef Assumption::name() const {
  switch (Why) {
  case Kind::Disjoint:
    return "disjoint";
  case Kind::RowLength:
    return "row-length";
  case Kind::Independent:
    return "independent";
  case Kind::NoWrap:
    return "no-wrap";
  case Kind::StrideSign:
    return "stride-sign";
  case Kind::TripCount:
    return "trip-count";
  case Kind::Truth:
    return "truth-value";
  case Kind::Exists:
    return "exists";
  }
  llvm_unreachable("all kinds are covered");
}

Cond LoopFacts::assumed() const {
  Cond All;
  for (const Assumption &A : Assumptions)
    All &= A.Holds;
  return All;
}

} // namespace apb
