#include "apb/Judge/Compare.h"
#include "Matching.h"
#include "Rules.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace apb::snapshot;

namespace apb::judge {
namespace {

class Judge {
public:
  Judge(const Snapshot &Reference, const Snapshot &Candidate)
      : Wanted(Reference), Got(Candidate), Pairs(match(Wanted, Got)) {}

  std::vector<Judgement> run();

private:
  Judgement judge(const Node &Reference, const Node &Candidate) const;
  void compareParallel(Comparison &Pair) const;
  void compareNests(Comparison &Pair) const;
  void addFingerprint(const Node *Reference, const Node *Candidate,
                      Judgement &Result);

  bool arePartners(const Node &Reference, const Node &Candidate) const {
    return is_contained(Pairs.Partners[Wanted.positionOf(Reference)],
                        &Candidate);
  }

  Side Wanted;
  Side Got;
  Matching Pairs;
  DenseMap<uint64_t, unsigned> FingerprintsSeen;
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
  if (!leavesClausesToCompiler(Candidate) &&
      !leavesClausesToCompiler(Reference)) {
    compareSharing(Pair);
    compareSynchronization(Pair);
    compareGuards(Pair);
  }
  compareMaps(Pair);
}

/// Returns whether the candidate's threads all run the loop, and race.
static bool compareReplication(Comparison &Pair) {
  if (!Pair.Reference.hasImplicitFacts())
    return false;
  for (const std::string &Variable : Pair.Candidate.Self.Replicated)
    if (!is_contained(Pair.Reference.Self.Replicated, Variable))
      Pair.add(DifferenceKind::Directive, Variable,
               "every thread of the team runs this loop, and writes the "
               "shared " +
                   inQuotes(Variable));
  return !Pair.Found.empty();
}

/// The test of the loop or of one around it, unless it always holds.
static std::string guardOf(const Node &Loop) {
  for (const Node *Around = &Loop; Around; Around = Around->Parent)
    if (const Expression &Guard = Around->Self.Guard;
        !Guard.empty() && !implies({}, Guard.value()))
      return Guard.Text;
  return "";
}

Judgement Judge::judge(const Node &Reference, const Node &Candidate) const {
  Judgement Result{.ID = Reference.Self.ID,
                   .Reference = Wanted.placeOf(Reference),
                   .Candidate = Got.placeOf(Candidate)};
  Comparison Pair(Reference, Candidate);
  bool IsReplicated = compareReplication(Pair);
  bool IsParallel = Candidate.isParallel();
  if (!Reference.isParallel()) {
    // A compiler that has to prove the loop parallel will not.
    bool IsClaimed = IsParallel && !Candidate.directive().Automatic;
    Result.Outcome = IsClaimed || IsReplicated ? Verdict::FP : Verdict::TN;
    if (IsClaimed && !IsReplicated)
      Result.Guard = guardOf(Candidate);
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

/// All that a verdict on the loop depends on, but for its place.
static std::string describe(const Node *Loop) {
  if (!Loop)
    return "";
  std::string Text =
      Loop->Self.ID.Function + " " + Loop->Self.Index + " " + Loop->Self.Digest;
  if (!Loop->Head)
    return Text;
  const snapshot::Loop &Clauses = Loop->clauses();
  Text += Loop->directive().Name + Clauses.Guard.value();
  const Sharing &Shares = Clauses.Shares;
  for (const auto &List :
       {Shares.Private, Shares.FirstPrivate, Shares.LastPrivate})
    Text += ";" + join(List, ",");
  for (const Linear &Each : Shares.Linears)
    Text += ";" + Each.Variable + ":" + Each.Step.value();
  for (const Reduction &Each : Shares.Reductions)
    Text += ";" + Each.Operator + itemText(Each.Target);
  for (const Map &Each : Clauses.Maps)
    Text += ";" + nameOf(Each.effect()).str() + itemText(Each.Target);
  for (const Protection &Each : Clauses.Protections)
    Text += ";" + Each.Variable + utostr(Each.BareUses);
  std::erase(Text, ' ');
  return Text;
}

void Judge::addFingerprint(const Node *Reference, const Node *Candidate,
                           Judgement &Result) {
  if (!isFinding(Result.Outcome))
    return;
  uint64_t Hash = xxh3_64bits(describe(Reference) + "|" + describe(Candidate) +
                              "|" + nameOf(Result.Outcome).str());
  Result.Fingerprint = utohexstr(Hash, /*LowerCase=*/true, 16);
  // Two loops of one function may be the same in all else.
  if (unsigned Count = FingerprintsSeen[Hash >> 1]++)
    Result.Fingerprint += "-" + utostr(Count);
}

std::vector<Judgement> Judge::run() {
  std::vector<Judgement> Results;
  for (const auto &[Reference, Partners] :
       zip_equal(Wanted.loops(), Pairs.Partners)) {
    Judgement Worst{.ID = Reference.Self.ID,
                    .Reference = Wanted.placeOf(Reference)};
    const Node *Chosen = nullptr;
    // Of several versions, the parallel ones count.
    bool AnyParallel = any_of(Partners, std::mem_fn(&Node::isParallel));
    for (const Node *Version : Partners) {
      if (AnyParallel && !Version->isParallel())
        continue;
      Judgement Next = judge(Reference, *Version);
      if (!Chosen || rankOf(Next) < rankOf(Worst)) {
        Worst = std::move(Next);
        Chosen = Version;
      }
    }
    addFingerprint(&Reference, Chosen, Worst);
    Results.push_back(std::move(Worst));
  }
  for (const Node *Added : Pairs.Added)
    if (Added->isParallel()) {
      Results.push_back(
          {.ID = Added->Self.ID, .Candidate = Got.placeOf(*Added)});
      addFingerprint(nullptr, Added, Results.back());
    }
  return Results;
}

std::vector<Judgement> compare(const Snapshot &Reference,
                               const Snapshot &Candidate, RuleSet Rules) {
  return Judge(Reference, Candidate).run();
}

} // namespace apb::judge
