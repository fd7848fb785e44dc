#include "Recursion.h"
#include "Assumptions.h"
#include "CutOff.h"
#include "RecursionText.h"
#include "Siblings.h"
#include "apb/Frontend/Statements.h"

using namespace clang;

namespace apb::tasks {

using Why = Reason::Kind;

static Attempt attempt(Walker &Code, TextRange Text, const Cond &Assumed) {
  const std::vector<const CallExpr *> &Calls =
      Code.Code.outline(Code.Function).OwnCalls;
  if (!maySplit(Code, Calls))
    return {};
  Footprint Memory(Code);
  if (Code.Proofs.exhausted())
    return failure({Why::TooComplex});
  if (Memory.WildWrite)
    return failure(
        Code.Code.reasonAt({Why::SharedNodes, "a link"}, *Memory.WildWrite));
  Siblings Found = findSiblings(Code, Memory);
  Reason Obstacle = Found.Obstacle.value_or(Reason{Why::CallsInOrder});
  bool MayImprove = Obstacle.Why == Why::CallsOverlap;
  if (Found.Groups.empty())
    return failure(Obstacle, MayImprove);

  RecursionShape Shape{.Groups = Found.Groups,
                       .Levels = levelsOfTasks(Code, Found.Groups)};
  Needs Needed{Assumed};
  std::optional<Cond> IsLarge = findCutOff(Code, Found.Groups);
  if (!Code.Code.Wanted.All) {
    if (!IsLarge)
      Shape.Probe = findTreeProbe(Code, widest(Code, Found.Groups));
    if (!IsLarge && !Shape.Probe)
      return failure({Why::UnknownSize}, Code.WantsLimits);
    Needed.Numbers &= IsLarge.value_or(Cond());
  }
  if (Shape.Probe)
    Shape.Levels = TreeLevels;
  Attempt Result{.MayImprove = MayImprove};
  for (const Group &Next : Found.Groups) {
    Needed.add(Next.Needed);
    Result.MayImprove |= !Next.Needed.Numbers.isTrue();
    Result.Tasks += Next.Calls.size();
  }
  if (std::optional<Reason> NoGuard =
          writeGuard(Code, Needed,
                     Memory.extents(Needed.Numbers & IsLarge.value_or(Cond())),
                     Shape.Tests))
    return failure(std::move(*NoGuard), /*MayImprove=*/true);
  writeRecursion(Code, Text, Shape, Result.Plan);
  return Result.Plan.Obstacle ? failure(*Result.Plan.Obstacle) : Result;
}

std::optional<TaskPlan> planRecursion(Unit &Code, const Definition &Own) {
  const FunctionDecl &Function = *Own.Function;
  // The outline takes a function that may be replaced for another one.
  unsigned Sites = 0;
  forEachStatement(Function.getBody(), [&](const Stmt &S) {
    Sites += definitionCalledBy(S) == &Function;
    if (isLoop(S))
      Sites += anyStatement(&S, [&](const Stmt &Part) {
        return definitionCalledBy(Part) == &Function;
      });
  });
  if (Sites < 2)
    return std::nullopt;
  std::optional<Reason> Obstacle = Own.Obstacle;
  // What a macro calls says more than that it uses `__LINE__`.
  if (!Obstacle ||
      (Obstacle->Why == Why::Preprocessor && Code.outline(Function).Obstacle))
    Obstacle = Code.outline(Function).Obstacle;
  if (!Obstacle)
    Obstacle = textObstacle(Code, Own);
  if (Obstacle)
    return TaskPlan{.Obstacle = std::move(Obstacle)};
  Walker Run(Code, Function, /*IsWhole=*/true);
  TextRange Text = Own.Copyable.value_or(TextRange());
  TaskPlan Plan =
      withFewestAssumptions(Run, Function.getBody(), [&](const Cond &Assumed) {
        return attempt(Run, Text, Assumed);
      });
  Plan.Text = Text;
  return Plan.Obstacle || !Plan.Edits.empty() ? std::optional(Plan)
                                              : std::nullopt;
}

} // namespace apb::tasks
