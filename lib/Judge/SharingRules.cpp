#include "Rules.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

using namespace llvm;

namespace apb::judge {
namespace {

/// How the iterations of a loop see one variable. The default is shared.
struct Role {
  /// Each thread has a copy, which may start from and end in the original.
  bool Private = false;
  bool First = false;
  bool Last = false;
  std::string LinearStep;
  std::string Operator;

  bool isShared() const {
    return !Private && LinearStep.empty() && Operator.empty();
  }
};

/// A list item, and its role on each side.
struct Roles {
  std::string Item;
  Role Reference;
  Role Candidate;
};

/// By list item without its spaces.
using RoleTable = std::map<std::string, Roles>;

} // namespace

static void addRoles(const ParallelLoop &Loop, Role Roles::*Side,
                     RoleTable &Table) {
  auto RoleOf = [&](const std::string &Item) -> Role & {
    std::string Key = Item;
    std::erase(Key, ' ');
    return Table.try_emplace(Key, Roles{Item}).first->second.*Side;
  };
  const snapshot::Sharing &Shares = Loop.Head.Shares;
  for (const std::string &Item : Shares.Private)
    RoleOf(Item).Private = true;
  for (const std::string &Item : Shares.FirstPrivate)
    RoleOf(Item).Private = RoleOf(Item).First = true;
  for (const std::string &Item : Shares.LastPrivate)
    RoleOf(Item).Private = RoleOf(Item).Last = true;
  for (const snapshot::Linear &Item : Shares.Linears)
    RoleOf(Item.Variable).LinearStep = Item.Step.Text;
  for (const snapshot::Reduction &Item : Shares.Reductions)
    RoleOf(itemText(Item.Target)).Operator = Item.Operator;

  snapshot::Uses Used = Loop.Self.Variables.value_or(snapshot::Uses());
  // A collapsed loop sees the outer indices as it sees any value it only reads.
  if (Loop.isCollapsed())
    for (const std::string &Variable : Used.ReadOnly)
      RoleOf(Variable) = Role();
  for (const std::string &Variable : Used.Written)
    RoleOf(Variable);
  for (const std::string &Index : Loop.Indices) {
    Role &Own = RoleOf(Index);
    Own = {.Private = true, .Last = Own.Last || !Own.LinearStep.empty()};
  }
}

static std::string describe(const Role &Of) {
  if (!Of.Operator.empty())
    return "a '" + Of.Operator + "' reduction";
  if (!Of.LinearStep.empty())
    return "linear with step " + Of.LinearStep;
  if (Of.First)
    return Of.Last ? "firstprivate and lastprivate" : "firstprivate";
  if (Of.Last)
    return "lastprivate";
  return Of.Private ? "private" : "shared";
}

/// Both operators combine the partial results by adding them.
static StringRef combiner(StringRef Operator) {
  return Operator == "-" ? "+" : Operator;
}

/// What can go wrong under the role \p Got; empty if nothing can.
static StringRef harmOf(const Role &Wanted, const Role &Got, bool IsOnlyRead) {
  if (combiner(Wanted.Operator) != combiner(Got.Operator))
    return Got.isShared() ? "its updates race"
                          : "it ends with a different value";
  if (!isSameExpression(Wanted.LinearStep, Got.LinearStep))
    return "iterations see different values of it";
  if (Got.isShared())
    return Wanted.isShared() || IsOnlyRead ? "" : "its writes race";
  if (!Got.Private)
    return "";
  if (Wanted.isShared() && !IsOnlyRead)
    return "writes to it are lost";
  if ((Wanted.isShared() || Wanted.First) && !Got.First)
    return "its copies start uninitialized";
  return Wanted.Last && !Got.Last ? "its last value is lost" : "";
}

static std::optional<Difference> judgeRoles(const Roles &Entry,
                                            const ParallelLoop &Reference,
                                            const ParallelLoop &Candidate) {
  const std::string &Item = Entry.Item;
  const Role &Wanted = Entry.Reference;
  Role Got = Entry.Candidate;
  if (Wanted.isShared() && !Reference.uses(Item)) {
    // The reference declares the variable in the loop, or does without it.
    if (!Got.isShared() || !Candidate.writes(Item))
      return std::nullopt;
    return Difference{DifferenceKind::Sharing, Item,
                      "'" + Item +
                          "' is shared and written in the candidate only, so "
                          "its writes race"};
  }
  bool HasResult =
      Reference.writes(Item) &&
      (Wanted.Last || !Wanted.Operator.empty() || !Wanted.LinearStep.empty());
  if (!Candidate.uses(Item) && !HasResult)
    return std::nullopt;

  // `simd` leaves its indices with their last values without being told to.
  if (is_contained(Candidate.Indices, Item) &&
      StringRef(Candidate.Annotation.Name).ends_with("simd") &&
      !is_contained(Candidate.Head.Shares.Private, Item))
    Got.Last = true;
  StringRef Harm = harmOf(
      Wanted, Got, variableOf(Item) == Item && Candidate.onlyReads(Item));
  if (Harm.empty())
    return std::nullopt;
  bool IsReduction = !Wanted.Operator.empty() || !Got.Operator.empty();
  return Difference{
      IsReduction ? DifferenceKind::Reduction : DifferenceKind::Sharing, Item,
      "'" + Item + "' is " + describe(Wanted) + " in the reference and " +
          describe(Got) + " in the candidate, so " + Harm.str()};
}

std::vector<Difference> compareSharing(const ParallelLoop &Reference,
                                       const ParallelLoop &Candidate) {
  RoleTable Table;
  addRoles(Reference, &Roles::Reference, Table);
  addRoles(Candidate, &Roles::Candidate, Table);
  std::vector<Difference> Found;
  for (const Roles &Entry : make_second_range(Table))
    if (std::optional<Difference> Next =
            judgeRoles(Entry, Reference, Candidate))
      Found.push_back(std::move(*Next));
  return Found;
}

} // namespace apb::judge
