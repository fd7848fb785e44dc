// Answers each litmus test's own question, with no compiler.

#include "Execution.h"
#include "Suite.h"
#include "apb/Support/Progress.h"
#include "llvm/Support/Parallel.h"
#include <set>

using namespace llvm;

namespace apb::mixtest {

static Verdict decide(const SuiteEntry &Entry) {
  if (!Entry.Parsed)
    return {.Path = Entry.Name, .Cause = Entry.Obstacle};
  const Test &Of = *Entry.Parsed;
  Verdict Result = {Entry.Name, Of.Name, modelOf(Of.In).Name.str()};
  std::set<Outcome> Outcomes;
  bool MayRace = Of.In == Language::C;
  auto Wants = [&](const Outcome &State) {
    return Of.Filter.holds(State) && (MayRace || !Outcomes.contains(State));
  };
  auto Found = [&](const Outcome &State, const Execution &X) {
    Outcomes.insert(State);
    if (MayRace && hasRace(X)) {
      Result.HasRace = true;
      MayRace = false;
    }
  };
  int64_t Budget = MostCandidates;
  Search How = {modelOf(Of.In), Wants, Found, Budget, /*WatchesLoops=*/true};
  if (Error Failure = searchExecutions(Of, How)) {
    Result.Cause = Entry.Name + ": " + toString(std::move(Failure));
    return Result;
  }
  bool HasWitness = false;
  for (const Outcome &State : Outcomes) {
    Result.Outcomes.push_back(Of.print(State));
    HasWitness |= Of.Question.holds(State) != (Of.Asks == Quantifier::ForAll);
  }
  if (How.LoopsOn && !HasWitness)
    Result.Cause = Entry.Name + ": a loop can run for more than two rounds";
  else
    Result.Holds = HasWitness == (Of.Asks == Quantifier::Exists);
  return Result;
}

Expected<std::vector<Verdict>> decideTests(const Selection &Wanted) {
  Expected<std::vector<SuiteEntry>> Suite = loadSuite(Wanted);
  if (!Suite)
    return Suite.takeError();
  std::vector<Verdict> Verdicts(Suite->size());
  Progress Shown(Suite->size());
  parallelFor(0, Suite->size(), [&](size_t Index) {
    Verdicts[Index] = decide((*Suite)[Index]);
    Shown.finished((*Suite)[Index].Name);
  });
  return Verdicts;
}

} // namespace apb::mixtest
