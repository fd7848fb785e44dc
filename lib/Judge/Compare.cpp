#include "apb/Judge/Compare.h"
#include "AutoParBenchRules.h"
#include "Rules.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

using namespace apb::snapshot;

namespace apb::judge {
namespace {

/// A snapshot whose loops can be looked up by identity.
class Side {
public:
  explicit Side(const Snapshot &Subject) : File(Subject.File) {
    for (const Loop &Each : Subject.Loops)
      Loops.emplace(Each.ID, &Each);
  }

  const Loop *find(const LoopID &ID) const {
    auto Found = Loops.find(ID);
    return Found == Loops.end() ? nullptr : Found->second;
  }

  Position positionOf(const Loop &Subject) const {
    return {File, Subject.Line, Subject.Column, Subject.EndLine};
  }

  std::optional<ParallelLoop> asParallel(const Loop &Subject) const;

private:
  std::string File;
  std::map<LoopID, const Loop *> Loops;
};

} // namespace

std::optional<ParallelLoop> Side::asParallel(const Loop &Subject) const {
  const Loop *Head = Subject.CollapsedInto
                         ? find({Subject.ID.Function, *Subject.CollapsedInto})
                         : &Subject;
  if (!Head || !Head->Annotation || !Head->Annotation->Parallel)
    return std::nullopt;
  ParallelLoop Result{Subject, *Head, *Head->Annotation, {Subject.Index}};
  // The loops of a nest have consecutive ordinals.
  for (LoopID Next = Subject.ID;;) {
    ++Next.Ordinal;
    const Loop *Inner = find(Next);
    if (!Inner || Inner->Parent < Subject.ID.Ordinal)
      return Result;
    if (Inner->CollapsedInto == Head->ID.Ordinal)
      Result.Indices.push_back(Inner->Index);
  }
}

static std::vector<Difference> differences(const ParallelLoop &Reference,
                                           const ParallelLoop &Candidate) {
  // These were reported at the loop that has the directive.
  if (Reference.isCollapsed() && Reference.Head.ID == Candidate.Head.ID)
    return {};
  std::vector<Difference> Found;
  for (auto *Rule : {compareSharing, compareMaps, compareGuards})
    llvm::append_range(Found, Rule(Reference, Candidate));
  return Found;
}

static void classify(const std::optional<ParallelLoop> &Reference,
                     const std::optional<ParallelLoop> &Candidate,
                     Judgement &Result) {
  if (!Reference) {
    Result.Outcome = Candidate ? Verdict::FP : Verdict::TN;
  } else if (!Candidate) {
    Result.Outcome = Verdict::FN;
  } else {
    Result.Differences = differences(*Reference, *Candidate);
    Result.Outcome = Result.Differences.empty() ? Verdict::TP : Verdict::DP;
  }
}

std::vector<Judgement> compare(const Snapshot &Reference,
                               const Snapshot &Candidate, RuleSet Rules) {
  if (Rules == RuleSet::AutoParBench)
    return compareAsAutoParBench(Reference, Candidate);
  Side Wanted(Reference);
  Side Got(Candidate);
  std::vector<Judgement> Results;
  for (const Loop &Each : Reference.Loops) {
    Judgement Result{.ID = Each.ID, .Reference = Wanted.positionOf(Each)};
    if (const Loop *Match = Got.find(Each.ID)) {
      Result.Candidate = Got.positionOf(*Match);
      classify(Wanted.asParallel(Each), Got.asParallel(*Match), Result);
    }
    Results.push_back(std::move(Result));
  }
  for (const Loop &Each : Candidate.Loops)
    if (!Wanted.find(Each.ID))
      Results.push_back({.ID = Each.ID, .Candidate = Got.positionOf(Each)});
  return Results;
}

} // namespace apb::judge
