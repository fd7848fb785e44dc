#include "Teams.h"
#include "CostModel.h"
#include "apb/Analysis/SourceBody.h"

using namespace llvm;

namespace apb {

using Kind = Directive::Kind;

std::optional<Directive> makeTeam(const Region &Code, const Team &Found,
                                  MutableArrayRef<Directive> Kernels) {
  // Starting threads and joining them are a barrier each.
  if (count(Found.Waits, true) + Found.Singles.size() >= 2 * Kernels.size())
    return std::nullopt;
  const LoopFacts &Facts = Found.Facts;
  std::vector<Work> Loads;
  for (auto [Kernel, Own] : zip(Kernels, Found.Loads)) {
    Work Load = Own;
    Load.Streams = Kernel.Is == Kind::ThreadsAndLanes;
    Loads.push_back(Load);
  }
  Solver Prover(Facts.Known);
  Guard Tests = Facts.guard(
      Facts.assumed() & worthRunningAny(Loads, Facts.Reached), Prover);
  if (!Tests.isUsable() || !Prover.mayHold(Tests.condition()))
    return std::nullopt;

  Directive Whole{.Is = Kind::Team,
                  .Singles = Found.Singles,
                  .Precondition = Tests.tests()};
  Whole.KeepsOriginal = !Whole.Precondition.empty();
  const SourceBody *Steps =
      Code.Loops.size() == 1 ? Code.Loops.front()->Statements.get() : nullptr;
  if (Steps && !Steps->DeclaresIndex)
    Whole.Variables.push_back({Scalar::Role::Private, Steps->Index});
  for (auto [Number, Kernel] : enumerate(Kernels)) {
    Kernel.InTeam = true;
    Kernel.NoWait = !Found.Waits[Number];
    std::erase_if(Kernel.Variables, [&](const Directive::Sharing &S) {
      return Steps && S.Name == Steps->Index;
    });
  }
  return Whole;
}

} // namespace apb
