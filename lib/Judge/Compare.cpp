#include "apb/Judge/Compare.h"
#include "AutoParBenchRules.h"
#include "Fingerprints.h"
#include "Matching.h"
#include "Renaming.h"
#include "Rules.h"
#include "TaskLoops.h"
#include "TaskRules.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Parallel.h"

using namespace llvm;
using namespace apb::snapshot;

namespace apb::judge {
namespace {

class Judge {
public:
  Judge(const Side &Reference, const Side &Candidate, const Matching &Pairs)
      : Wanted(Reference), Got(Candidate), Pairs(Pairs) {
    for (const Node &Each : Wanted.loops())
      for (StringRef Variable : Each.Self.Races)
        WantedRaces.insert({Each.Self.ID.Function, Variable});
  }

  std::vector<Judgement> run();

private:
  Judgement judgeVersions(const Node &Reference) const;
  Judgement judge(const Node &Reference, const Node &Candidate) const;
  void compareParallel(Comparison &Pair) const;
  void compareNests(Comparison &Pair) const;
  bool compareTeamCode(Comparison &Pair) const;

  bool arePartners(const Node &Reference, const Node &Candidate) const {
    return is_contained(Pairs.Partners[Wanted.positionOf(Reference)],
                        &Candidate);
  }

  const Side &Wanted;
  const Side &Got;
  const Matching &Pairs;
  /// By function and variable.
  DenseSet<std::pair<StringRef, StringRef>> WantedRaces;
};

} // namespace

void Judge::compareNests(Comparison &Pair) const {
  for (const Node *Outer = Pair.Reference.Parent; Outer; Outer = Outer->Parent)
    if (!Outer->isParallel() &&
        any_of(
            Pairs.Partners[Wanted.positionOf(*Outer)],
            [&](const Node *Moved) { return Moved->isInside(Pair.Candidate); }))
      return Pair.add(DifferenceKind::Structure, "",
                      "the candidate moves it outside the sequential loop of "
                      "the reference's line " +
                          Twine(Outer->Self.Line) +
                          ", whose iterations it then runs at the same time");
}

/// Whether the clauses are a compiler's, which a snapshot does not state fully.
static bool leavesClausesToCompiler(const Node &Loop) {
  return Loop.Head->From == Origin::ICC || Loop.directive().Automatic;
}

void Judge::compareParallel(Comparison &Pair) const {
  const Node &Reference = Pair.Reference;
  const Node &Candidate = Pair.Candidate;
  compareNests(Pair);
  // The rest is reported at the loops that have the directives.
  if (Reference.isCollapsed() && Candidate.isCollapsed() &&
      arePartners(*Reference.Head, *Candidate.Head))
    return;
  compareDirectives(Pair);
  // Tasks that are calls get verdicts of their own.
  if (Reference.directive().HasTaskCalls && Candidate.directive().HasTaskCalls)
    return;
  Pair.NeedsWaits = !Reference.directive().HasTaskCalls ||
                    Candidate.directive().NoWait ||
                    !hasIndependentIterations(Wanted.snapshot(), Reference);
  if (!leavesClausesToCompiler(Candidate) &&
      !leavesClausesToCompiler(Reference)) {
    compareSharing(Pair);
    compareSynchronization(Pair);
    compareGuards(Pair);
  }
  compareMaps(Pair);
}

/// Returns whether the candidate's threads race in code that they all run.
bool Judge::compareTeamCode(Comparison &Pair) const {
  if (!Pair.Reference.hasImplicitFacts())
    return false;
  for (const std::string &Variable : Pair.Candidate.Self.Replicated)
    if (!is_contained(Pair.Reference.Self.Replicated, Variable))
      Pair.add(DifferenceKind::Directive, Variable,
               "every thread of the team runs this loop, and writes the "
               "shared " +
                   inQuotes(Variable));
  for (const std::string &Variable : Pair.Candidate.Self.Races)
    if (!WantedRaces.contains({Pair.Reference.Self.ID.Function, Variable}))
      Pair.add(DifferenceKind::Synchronization, Variable,
               "other code of its parallel region writes the shared " +
                   inQuotes(Variable) + " while another thread may use it");
  return !Pair.Found.empty();
}

Judgement Judge::judge(const Node &Reference, const Node &Candidate) const {
  Judgement Result{.ID = Reference.Self.ID,
                   .Reference = Wanted.placeOf(Reference),
                   .Candidate = Got.placeOf(Candidate)};
  Comparison Pair(Reference, Candidate,
                  Pairs.Partners[Wanted.positionOf(Reference)]);
  bool IsReplicated = compareTeamCode(Pair);
  bool IsParallel = Candidate.isParallel();
  if (!Reference.isParallel()) {
    // A compiler that has to prove the loop parallel will not.
    bool IsClaimed = IsParallel && !Candidate.directive().Automatic;
    Result.Outcome = IsClaimed || IsReplicated ? Verdict::FP : Verdict::TN;
    if (IsClaimed && !IsReplicated)
      Result.Guard = protectiveGuard(Candidate);
  } else if (IsParallel && Candidate.directive().Orphaned &&
             !Reference.directive().Orphaned && Reference.hasImplicitFacts()) {
    Result.Outcome = Verdict::FN;
    Pair.add(DifferenceKind::Directive, "",
             "the candidate has " + inQuotes(Candidate.directive().Name) +
                 ", but no parallel region reaches it",
             Effect::LosesParallelism);
  } else if (IsParallel || IsReplicated) {
    if (IsParallel)
      compareParallel(Pair);
    Result.Outcome = all_of(Pair.Found,
                            [](const Difference &Each) {
                              return Each.Harm == Effect::Harmless;
                            })
                         ? Verdict::TP
                         : Verdict::DP;
  } else {
    Result.Outcome = Verdict::FN;
    for (const Node *Outer = Candidate.Parent; Outer; Outer = Outer->Parent)
      Result.IsInsideParallelLoop |= Outer->isParallel();
  }
  Result.Differences = std::move(Pair.Found);
  stable_sort(Result.Differences,
              [](const Difference &Left, const Difference &Right) {
                return Left.Harm > Right.Harm;
              });
  return Result;
}

Judgement Judge::judgeVersions(const Node &Reference) const {
  ArrayRef<const Node *> Partners =
      Pairs.Partners[Wanted.positionOf(Reference)];
  Judgement Worst{.ID = Reference.Self.ID,
                  .Reference = Wanted.placeOf(Reference)};
  // Of several versions, the parallel ones count.
  bool AnyParallel = any_of(Partners, std::mem_fn(&Node::isParallel));
  for (const Node *Version : Partners) {
    if (AnyParallel && !Version->isParallel())
      continue;
    Judgement Next = judge(Reference, *Version);
    if (!Worst.Candidate || rankOf(Next) < rankOf(Worst))
      Worst = std::move(Next);
  }
  return Worst;
}

std::vector<Judgement> Judge::run() {
  // A loop and its sequential copy are one, which is parallel if either is.
  std::vector<const Node *> Loops;
  for (const Node &Each : Wanted.loops())
    if (!Each.Original)
      Loops.push_back(Each.Copy && Each.Copy->isParallel() && !Each.isParallel()
                          ? Each.Copy
                          : &Each);
  std::vector<Judgement> Results(Loops.size());
  parallelFor(0, Results.size(), [&](size_t Position) {
    Results[Position] = judgeVersions(*Loops[Position]);
  });
  for (const Node *Added : Pairs.Added)
    if (Added->isParallel())
      Results.push_back(
          {.ID = Added->Self.ID, .Candidate = Got.placeOf(*Added)});

  return Results;
}

static std::vector<Judgement> compareByMeaning(const Snapshot &Reference,
                                               const Side &Wanted,
                                               const Side &Got) {
  Matching Pairs = match(Wanted, Got);
  std::optional<std::vector<Loop>> Loops = renamedLoops(Wanted, Pairs);
  if (!Loops)
    return Judge(Wanted, Got, Pairs).run();
  Snapshot Renamed{Reference.File, std::move(*Loops), Reference.From,
                   Reference.Calls, Reference.Copied};
  return Judge(Side(Renamed), Got, Pairs).run();
}

std::vector<Judgement> compare(const Snapshot &Reference,
                               const Snapshot &Candidate, RuleSet Rules) {
  Side Wanted(Reference);
  Side Got(Candidate);
  std::vector<Judgement> Loops =
      Rules == RuleSet::AutoParBench
          ? compareAsAutoParBench(Reference, Candidate)
          : compareByMeaning(Reference, Wanted, Got);
  addFingerprints(Wanted, Got, Loops);
  if (Rules == RuleSet::APB)
    append_range(Loops, compareTasks(Reference, Candidate));
  return Loops;
}

} // namespace apb::judge
