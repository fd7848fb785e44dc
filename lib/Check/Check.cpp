#include "apb/Check/Check.h"
#include "Program.h"
#include "Wording.h"
#include <set>

using namespace llvm;

namespace apb::check {

/// When the schedule matters. A traced run shows only its own interleaving.
static constexpr unsigned UsualRuns = 3, TracedRuns = 8;

static void addProblem(Problem New, unsigned Seed, Outcome &Result) {
  New.Seed = Seed;
  if (none_of(Result.Problems, [&](const Problem &Old) {
        return Old.Kind == New.Kind && Old.Variable == New.Variable &&
               Old.Where == New.Where;
      }))
    Result.Problems.push_back(std::move(New));
}

Expected<Outcome> checkProgram(ArrayRef<SourceInput> Sources,
                               const Settings &Wanted) {
  Program Built(Wanted);
  if (Error Failure = Built.build(Sources, /*ForOracle=*/false))
    return Failure;
  const Model &Known = Built.Known;
  Outcome Result{.Obstacle = Known.Obstacle,
                 .Ordered = (Known.Mode & TracesOrder) != 0};
  std::set<uint32_t> Parallel;
  unsigned Runs = std::max(Wanted.Runs, 1U);
  for (; Result.Runs < Runs && Result.Problems.empty() && !Result.Obstacle;
       ++Result.Runs) {
    unsigned Seed = Wanted.Seed + Result.Runs;
    RunEnd End = Built.run(Seed, [&](const Field &Log) {
      Log["findings"].forEach([&](const Field &Found) {
        addProblem(describeFinding(Found, Known), Seed, Result);
      });
      Log["parallel"].forEach(
          [&](const Field &Site) { Parallel.insert(Site.count()); });
      Result.Orders = Log["orders"].list(
          [&](const Field &Order) { return describeOrder(Order, Known); });
      if (Wanted.Runs == 0 && (Log["again"].flag() || Wanted.InOrder))
        Runs = Result.Ordered ? TracedRuns : UsualRuns;
    });
    for (const Directive &Next : Known.Directives)
      for (const WrongOperator &Wrong : Next.WrongOperators)
        if (Parallel.contains(Next.Site))
          addProblem(describe(Wrong, Next), Seed, Result);
    if (End.Crash)
      addProblem(std::move(*End.Crash), Seed, Result);
    Result.Obstacle = std::move(End.Obstacle);
    Result.Seconds += End.Seconds;
  }
  if (!Result.Problems.empty())
    Result.Orders.clear();
  std::set<uint32_t> Counted;
  for (const Directive &Next : Known.Directives) {
    if (!Next.IsParallel || !Counted.insert(Next.Site).second)
      continue;
    if (Parallel.contains(Next.Site))
      ++Result.Exercised;
    else if (Result.Problems.empty() && !Result.Obstacle)
      Result.Idle.push_back(
          {Next.Begin,
           "this '" + Next.Name + "' never ran in parallel on this input"});
  }
  return Result;
}

} // namespace apb::check
