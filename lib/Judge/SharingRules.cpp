// Compares the roles of variables: shared, private, linear and reduced.

#include "Elements.h"
#include "Rules.h"
#include <map>

using namespace llvm;
using namespace apb::snapshot;

namespace apb::judge {
namespace {

/// How the iterations of a loop see one variable. The default is shared.
struct Role {
  /// Each thread has a copy, which may start from and end in the original.
  bool Private = false;
  bool First = false;
  bool Last = false;
  bool Conditional = false;
  const Linear *Steps = nullptr;
  SmallVector<const Reduction *, 1> Reductions;

  bool isShared() const { return !Private && !Steps && Reductions.empty(); }
  bool hasResult() const { return Last || Steps || !Reductions.empty(); }
};

/// A variable's role on each side.
struct Roles {
  Role Reference;
  Role Candidate;
};

using RoleTable = std::map<StringRef, Roles>;

/// What a difference of roles does, as words to follow "so".
struct Outcome {
  std::string Reason;
  Effect Harm = Effect::CanChangeResult;
};

} // namespace

static void addRoles(const Node &Loop, Role Roles::*Which, RoleTable &Table) {
  auto RoleOf = [&](StringRef Name) -> Role & { return Table[Name].*Which; };
  const Sharing &Shares = Loop.clauses().Shares;
  for (StringRef Name : Shares.Private)
    RoleOf(Name).Private = true;
  for (StringRef Name : Shares.FirstPrivate)
    RoleOf(Name).Private = RoleOf(Name).First = true;
  for (StringRef Name : Shares.LastPrivate)
    RoleOf(Name).Private = RoleOf(Name).Last = true;
  for (StringRef Name : Shares.Conditional)
    RoleOf(Name).Conditional = true;
  for (const Linear &Each : Shares.Linears)
    RoleOf(Each.Variable).Steps = &Each;
  for (const Reduction &Each : Shares.Reductions)
    RoleOf(Each.Target.Base).Reductions.push_back(&Each);

  if (const std::optional<Uses> &Used = Loop.Self.Variables) {
    // A collapsed loop sees outer indices as any value that it only reads.
    for (const Node *Outer = Loop.Parent; Outer && Outer->Head == Loop.Head;
         Outer = Outer->Parent)
      RoleOf(Outer->Self.Index) = Role();
    for (StringRef Name : Used->Written)
      RoleOf(Name);
  }
  // A loop that makes tasks has no say in the role of its index.
  if (Loop.directive().Name.ends_with("task"))
    return;
  for (StringRef Index : Loop.Indices) {
    Role &Own = RoleOf(Index);
    bool KeepsLast = Own.Last || Own.Steps ||
                     (!Own.Private && Loop.directive().Name.ends_with("simd"));
    Own = {.Private = true, .Last = KeepsLast};
  }
}

static std::string describe(const Role &Of) {
  if (!Of.Reductions.empty()) {
    const Reduction &Like = *Of.Reductions.front();
    std::string Operator =
        Like.Operator.empty() ? "" : inQuotes(Like.Operator) + " ";
    if (!Like.Combiner.empty())
      return "a reduction by " + inQuotes(Like.Combiner);
    if (Like.Through)
      return "updated by " + Operator + "in " +
             inQuotes(nameOf(*Like.Through)) + " blocks";
    if (!Like.Scan.empty())
      return "an " + Like.Scan + " " + Operator + "scan";
    return "a " + Operator + "reduction" +
           (Like.Target.Sections.empty()
                ? ""
                : " of " + inQuotes(itemText(Like.Target)));
  }
  if (Of.Steps)
    return "linear with step " + Of.Steps->Step.Text;
  if (Of.Conditional)
    return "conditionally lastprivate";
  if (Of.First)
    return Of.Last ? "firstprivate and lastprivate" : "firstprivate";
  if (Of.Last)
    return "lastprivate";
  return Of.Private ? "private" : "shared";
}

static Outcome harmless(std::string Reason) {
  return {std::move(Reason), Effect::Harmless};
}

static bool haveSameOperator(const Reduction &Left, const Reduction &Right) {
  if (!Left.Combiner.empty() && !Right.Combiner.empty())
    return Left.Scan == Right.Scan && Left.Combiner == Right.Combiner;
  // Both of these combine the partial results by adding them.
  auto Combiner = [](StringRef Operator) {
    return Operator == "-" ? "+" : Operator;
  };
  return Left.Scan == Right.Scan &&
         (Left.Operator.empty() || Right.Operator.empty() ||
          Combiner(Left.Operator) == Combiner(Right.Operator));
}

static bool covers(const Comparison &Pair, ArrayRef<const Reduction *> Got,
                   const Reduction &Wanted) {
  if (any_of(Got, [&](const Reduction *Each) {
        return haveSameSections(Each->Target, Wanted.Target) ||
               (!Pair.hasAllFacts() &&
                isSameText(itemText(Each->Target), itemText(Wanted.Target))) ||
               Each->Target.Sections.empty();
      }))
    return true;
  const Loop &Clauses = Pair.Candidate.clauses();
  Elements Sets({}, Clauses.Guard.value());
  Sets.declare(Wanted.Target);
  Cond Have = Cond::never();
  for (const Reduction *Each : Got) {
    Sets.declare(Each->Target);
    Have |= Sets.of(Each->Target);
  }
  Cond Touched = Cond::never();
  for (const Access &Each : Clauses.Accesses)
    if (Each.Base == Wanted.Target.Base)
      Touched |= Sets.touchedBy(Each);
  if (Touched.isFalse())
    Touched = Cond();
  Cond Need = Sets.of(Wanted.Target) & Touched;
  // Atomic updates through a pointer do not say how far they reach.
  return (Need.isTrue() && !hasSize(Wanted.Target)) || Sets.covers(Have, Need);
}

static Outcome ofReductions(const Comparison &Pair, StringRef Name,
                            const Role &Wanted, const Role &Got) {
  if (Got.isShared()) {
    bool IsProtected =
        any_of(Pair.Candidate.clauses().Protections, [&](const auto &Each) {
          return Each.Variable == Name && Each.BareUses == 0 &&
                 Each.Blocks == 1;
        });
    // AutoParBench lists blocks without what they protect, and version 1
    // nothing.
    bool MayBeProtected = Pair.Candidate.From == Origin::AutoParBench
                              ? !Pair.Candidate.clauses().Blocks.empty()
                              : !Pair.Candidate.hasImplicitFacts() &&
                                    Wanted.Reductions.front()->Through;
    if ((IsProtected || MayBeProtected) &&
        Wanted.Reductions.front()->Scan.empty())
      return harmless("blocks keep its updates apart");
    return {"its updates race"};
  }
  if (Wanted.Reductions.empty() || Got.Reductions.empty()) {
    bool IsThrough = !Got.Reductions.empty() && Got.Reductions.front()->Through;
    if (IsThrough && Wanted.isShared() &&
        none_of(Pair.Reference.clauses().Protections,
                [&](const auto &Each) { return Each.Variable == Name; }))
      return harmless("only time is lost");
    return {"it ends with a different value"};
  }
  for (const Reduction *Each : Wanted.Reductions) {
    SmallVector<const Reduction *> Alike;
    copy_if(Got.Reductions, std::back_inserter(Alike),
            [&](const Reduction *Other) {
              return haveSameOperator(*Each, *Other);
            });
    if (Alike.empty())
      return {"it ends with a different value"};
    if (!covers(Pair, Alike, *Each))
      return {"updates may fall outside the candidate's section"};
  }
  return harmless("it ends with the same value");
}

static Outcome ofLinear(const Role &Wanted, const Role &Got) {
  if (Wanted.Steps && Got.Steps) {
    Formulas Math;
    if (Wanted.Steps->Step.empty() || Got.Steps->Step.empty() ||
        Math.number(Wanted.Steps->Step.value()) ==
            Math.number(Got.Steps->Step.value()) ||
        isSameText(Wanted.Steps->Step.Text, Got.Steps->Step.Text))
      return harmless("it has the same values");
  }
  return {"iterations see different values of it"};
}

static Outcome ofRoles(const Comparison &Pair, StringRef Name,
                       const Role &Wanted, const Role &Got) {
  const Node &Candidate = Pair.Candidate;
  bool IsWritten = Pair.writes(Candidate, Name);
  bool IsSetFirst = Pair.lists(Candidate, &Uses::SetFirst, Name);
  bool IsDead = Pair.lists(Candidate, &Uses::DeadAfter, Name);
  if (!Wanted.Reductions.empty() || !Got.Reductions.empty())
    return ofReductions(Pair, Name, Wanted, Got);
  if (!IsWritten && (Got.isShared() || Got.First) && !Got.Last)
    return harmless("nothing changes, since the loop only reads it");
  if (Wanted.Steps || Got.Steps)
    return ofLinear(Wanted, Got);
  if (Got.isShared())
    return {"its writes race"};
  if (Wanted.isShared() && IsWritten && !(IsSetFirst && IsDead))
    return {"writes to it are lost"};
  bool MayStartUnset = IsSetFirst && (!Wanted.Last || IsDead);
  if ((Wanted.isShared() || Wanted.First) && !Got.First && !MayStartUnset)
    return {"its copies start uninitialized"};
  bool WantsOwnValue = Wanted.Private && !Wanted.First;
  if (WantsOwnValue && !IsWritten && !Got.First &&
      !Pair.uses(Pair.Reference, Name))
    return {"its copies start uninitialized"};
  if (WantsOwnValue && IsWritten && !IsSetFirst &&
      Pair.Candidate.hasImplicitFacts() &&
      Pair.lists(Pair.Reference, &Uses::SetFirst, Name))
    return {"an iteration may see the value that another has left"};
  if (Wanted.Last && !IsDead &&
      (!Got.Last || (Wanted.Conditional && !Got.Conditional)))
    return {"its last value is lost"};
  if (Wanted.Last && !Got.Last)
    return harmless("nothing changes, since nothing reads it after the loop");
  return harmless(Wanted.First && !Got.First
                      ? "nothing changes, since it is set before it is read"
                      : "nothing that the loop needs is lost");
}

/// Whether the candidate reduces into a variable of its own, as \p Wanted does.
static bool isRenamed(const Comparison &Pair, const Role &Wanted,
                      const RoleTable &Table) {
  return any_of(Table, [&](const auto &Entry) {
    return Entry.second.Reference.isShared() &&
           !Pair.uses(Pair.Reference, Entry.first) &&
           !Wanted.Reductions.empty() &&
           !Entry.second.Candidate.Reductions.empty() &&
           haveSameOperator(*Wanted.Reductions.front(),
                            *Entry.second.Candidate.Reductions.front());
  });
}

static void judgeVariable(Comparison &Pair, StringRef Name,
                          const RoleTable &Table) {
  const auto &[Wanted, Got] = Table.at(Name);
  bool IsReduced = !Wanted.Reductions.empty() || !Got.Reductions.empty();
  DifferenceKind Kind =
      IsReduced ? DifferenceKind::Reduction : DifferenceKind::Sharing;
  if (Wanted.isShared() && !Pair.uses(Pair.Reference, Name)) {
    bool IsProtected = any_of(Pair.Candidate.clauses().Protections,
                              [&](const Protection &Each) {
                                return Each.Variable == Name && !Each.BareUses;
                              });
    if (Got.isShared() && Pair.writes(Pair.Candidate, Name) && !IsProtected)
      Pair.add(Kind, Name,
               inQuotes(Name) + " is shared and written in the candidate "
                                "only, so its writes may race");
    return;
  }
  bool IsUnused = !Pair.uses(Pair.Candidate, Name) && Got.Reductions.empty();
  bool IsNeeded =
      Wanted.hasResult() &&
      (Pair.uses(Pair.Reference, Name) || !Wanted.Reductions.empty()) &&
      !Pair.lists(Pair.Reference, &Uses::DeadAfter, Name);
  // A pointer that the body declares may be the base of atomic updates.
  bool IsLocalPointer = IsReduced && Wanted.Private;
  if (IsUnused && !IsLocalPointer) {
    bool IsInOtherPart = any_of(Pair.Partners, [&](const Node *Part) {
      return Part != &Pair.Candidate && Pair.writes(*Part, Name);
    });
    if (IsNeeded && !IsInOtherPart && !isRenamed(Pair, Wanted, Table) &&
        (Pair.uses(Pair.Reference, Name) || Wanted.Reductions.front()->Through))
      Pair.add(Kind, Name,
               inQuotes(Name) + " is " + describe(Wanted) +
                   " in the reference, and the candidate's loop leaves it "
                   "unchanged");
    return;
  }
  if (Wanted.isShared() && Got.isShared())
    return;
  Outcome Found = ofRoles(Pair, Name, Wanted, Got);
  std::string Before = describe(Wanted);
  std::string After = describe(Got);
  if (Found.Harm != Effect::Harmless || Before != After)
    Pair.add(Kind, Name,
             inQuotes(Name) + " is " + Before + " in the reference and " +
                 After + " in the candidate, so " + Found.Reason,
             Found.Harm);
}

/// Whether the candidate has a pointer to shared memory for what the reference
/// gives each thread.
static bool losesOwnMemory(const Comparison &Pair, StringRef Name,
                           const Role &Wanted) {
  bool IsOwnArray = Wanted.Private &&
                    Pair.lists(Pair.Reference, &Uses::Written, Name) &&
                    !Pair.writes(Pair.Candidate, Name);
  return (IsOwnArray || Pair.lists(Pair.Reference, &Uses::Allocated, Name)) &&
         Pair.lists(Pair.Candidate, &Uses::StoredThrough, Name) &&
         !Pair.lists(Pair.Candidate, &Uses::Allocated, Name);
}

void compareSharing(Comparison &Pair) {
  RoleTable Table;
  addRoles(Pair.Reference, &Roles::Reference, Table);
  addRoles(Pair.Candidate, &Roles::Candidate, Table);
  Table.erase("");
  // AutoParBench repeats a collapsed nest's clauses at each of its loops.
  for (auto [Loop, Other] : {std::pair(&Pair.Reference, &Pair.Candidate),
                             {&Pair.Candidate, &Pair.Reference}})
    for (const Node *Outer = Loop->Parent;
         Other->From == Origin::AutoParBench && Outer &&
         Outer->Head == Loop->Head;
         Outer = Outer->Parent)
      Table.erase(Outer->Self.Index);
  for (StringRef Name : make_first_range(Table)) {
    if (losesOwnMemory(Pair, Name, Table.at(Name).Reference))
      Pair.add(
          DifferenceKind::Sharing, Name,
          inQuotes(Name) +
              " points to memory of each thread in the reference and to shared "
              "memory in the candidate, so the stores through it race");
    else
      judgeVariable(Pair, Name, Table);
  }
}

} // namespace apb::judge
