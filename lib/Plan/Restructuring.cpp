#include "Restructuring.h"
#include "CostModel.h"

using namespace llvm;

namespace apb {

/// Threads wait at the end of each diagonal, and are idle on the short ones.
static constexpr double WavefrontPenalty = 4;

LoopPlan guardRestructured(const StaticNest &Nest, Restructured New,
                           bool OnlyIfWorthIt) {
  const LoopFacts &Facts = Nest.Facts;
  Cond Needed = Facts.assumed() & New.Needs;
  if (New.HasWavefront)
    New.Total.Scale /= WavefrontPenalty;
  if (OnlyIfWorthIt)
    Needed &=
        New.Suits & worthRestructuring(New.Total, New.PerTeam, Facts.Reached);
  Solver Prover(Facts.Known);
  Guard Tests = Facts.guard(Needed, Prover);
  for (const auto &[Name, Value] : New.Constants)
    Tests.protect(Value);
  if (!Tests.isUsable() || !Prover.mayHold(Tests.condition()))
    return {};

  Directive Result;
  Result.Precondition = Tests.tests().empty() ? Code{"1"} : Tests.tests();
  Result.KeepsOriginal = true;
  Printer Text(Prover, Tests.condition());
  for (const auto &[Name, Value] : New.Constants)
    Result.Declarations.push_back("const int " + Name + " = (int)(" +
                                  Text.print(Value) + ");");
  Result.Replacement = std::move(New.Lines);
  Result.Transformations = std::move(New.Transformations);
  Result.LeavesInnerLoops = New.HasWavefront && OnlyIfWorthIt;
  LoopPlan Plan{std::move(Result)};
  for (const Assumption &A : Facts.Assumptions)
    if (!is_contained(Plan.Assumes, A.name()))
      Plan.Assumes.push_back(A.name().str());
  return Plan;
}

} // namespace apb
