#include "Roles.h"
#include "Flow.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Expr.h"
#include "llvm/ADT/StringSet.h"

using namespace clang;

namespace apb::reader {

bool isThreadPrivate(const Variable &Subject) {
  const auto *Plain = dyn_cast_or_null<VarDecl>(Subject.Declaration);
  return Plain && llvm::any_of(Plain->redecls(), [](const VarDecl *Each) {
           return Each->getTLSKind() != VarDecl::TLS_None ||
                  Each->hasAttr<OMPThreadPrivateDeclAttr>();
         });
}

namespace {

class RoleFinder {
public:
  RoleFinder(const Binding &Bound, const Outline &Function,
             ArrayRef<const Use *> Outer, Values &Known)
      : Bound(Bound), Function(Function), Outer(Outer), Known(Known) {}

  snapshot::Sharing run();

private:
  void addClauses(const Scope &From);
  void addClause(const SharingItem &Item, const Scope &From);
  void addIndices();
  void addImplicit(const std::string &Name, Role Kind);
  Role implicitRole(const Variable &Subject) const;
  Role roleInTask(const Variable &Subject) const;
  bool isSetInTeam(StringRef Name) const;
  const Variable *variableNamed(StringRef Name) const;
  bool startsNeutral(const Variable &Part, StringRef Operator);
  void addMergedPartials();

  const Binding &Bound;
  const Outline &Function;
  ArrayRef<const Use *> Outer;
  Values &Known;
  snapshot::Sharing Result;
  llvm::StringSet<> Decided;
};

} // namespace

const Variable *RoleFinder::variableNamed(StringRef Name) const {
  const auto *Found = llvm::find_if(
      Outer, [&](const Use *Each) { return Each->Root->Name == Name; });
  return Found == Outer.end() ? nullptr : (*Found)->Root;
}

/// Whether the team's code gives each thread's copy a value before the loop.
bool RoleFinder::isSetInTeam(StringRef Name) const {
  const Variable *Subject = variableNamed(Name);
  if (!Subject)
    return false;
  if (!Bound.Team && Subject->DeclaredAt == 0)
    return true;
  return llvm::any_of(timesBetween(Subject->Writes,
                                   Bound.Team ? Bound.Team->Begin : 0,
                                   Bound.Loop->Begin),
                      [&](Time When) {
                        const Use &Write = Function.Uses[When];
                        return !Write.IsIndirect &&
                               (When != Subject->DeclaredAt || Write.Value);
                      });
}

void RoleFinder::addClause(const SharingItem &Item, const Scope &From) {
  Time Now = Bound.Loop->Begin;
  switch (Item.Kind) {
  case Role::Shared:
    return Result.Shared.push_back(Item.Base);
  case Role::Private:
    return (&From != Bound.Own && isSetInTeam(Item.Base) ? Result.FirstPrivate
                                                         : Result.Private)
        .push_back(Item.Base);
  case Role::FirstPrivate:
  case Role::CopyIn:
    return Result.FirstPrivate.push_back(Item.Base);
  case Role::LastPrivate:
    if (Item.HasModifier)
      Result.Conditional.push_back(Item.Base);
    return Result.LastPrivate.push_back(Item.Base);
  case Role::Linear:
    return Result.Linears.push_back(
        {Item.Base, Item.Step ? Known.expression(*Item.Step, From, Now)
                              : snapshot::Expression{"1"}});
  case Role::Reduction:
    break;
  }
  snapshot::Reduction Next{Known.item(*Item.Code, From, Now), Item.Operator};
  Next.Combiner = Item.Combiner;
  if (Item.HasModifier)
    Function.forEachScopeIn(*Bound.Loop, [&](const Scope &Inner) {
      if (Inner.Directive && Inner.Directive->has("scan"))
        Next.Scan = Inner.Directive->Label;
    });
  Result.Reductions.push_back(std::move(Next));
}

void RoleFinder::addClauses(const Scope &From) {
  SmallVector<StringRef> Listed;
  for (const SharingItem &Item : From.Directive->Shares) {
    const Variable *Subject = variableNamed(Item.Base);
    bool IsOwn = &From == Bound.Own;
    // Each team would combine its threads' results into the one variable.
    bool RacesAcrossTeams =
        Item.Kind == Role::Reduction && Bound.League &&
        !Bound.League->Directive->lists(Item.Base, Role::Reduction);
    // A thread's copy of an array is still one for all its lanes.
    bool RacesAcrossLanes = !IsOwn && Item.Kind != Role::Reduction &&
                            Bound.own().has("simd") && Subject &&
                            !Subject->isScalar();
    // A callee names the original, not the copy.
    bool CalleeWrites =
        Item.Kind != Role::CopyIn && llvm::any_of(Outer, [&](const Use *Each) {
          return Each->Root == Subject && Each->InCallee && Each->Writes &&
                 !Each->IsIndirect;
        });
    if (Decided.contains(Item.Base) || (!IsOwn && !Subject) ||
        RacesAcrossTeams || RacesAcrossLanes || CalleeWrites)
      continue;
    addClause(Item, From);
    Listed.push_back(Item.Base);
  }
  Decided.insert_range(Listed);
}

void RoleFinder::addImplicit(const std::string &Name, Role Kind) {
  if (Name.empty() || !Decided.insert(Name).second)
    return;
  addClause({.Kind = Kind, .Base = Name}, *Bound.Own);
  Result.Implicit.push_back(Name);
}

void RoleFinder::addIndices() {
  if (Bound.makesTasks())
    return;
  for (const Scope *Loop : Bound.Nest) {
    std::string Index = indexOf(*Loop->Code);
    bool KeepsLast = Bound.own().has("simd") && variableNamed(Index);
    // A region's clause does not change what the rules say of an index.
    if (!Decided.contains(Index) && Bound.Team && !KeepsLast &&
        Bound.Team->Directive->lists(Index, Role::Private)) {
      Result.Private.push_back(Index);
      Decided.insert(Index);
    }
    addImplicit(Index, KeepsLast ? Role::LastPrivate : Role::Private);
  }
}

/// A task shares only what the whole team shares.
Role RoleFinder::roleInTask(const Variable &Subject) const {
  if (Bound.makesTasks() && llvm::none_of(Outer, [&](const Use *Each) {
        return Each->Root == &Subject &&
               nearestDirective(Each->Place, [](const Construct &Around) {
                 return Around.has("task");
               });
      }))
    return Role::FirstPrivate;
  const Construct *Team = Bound.Team ? &*Bound.Team->Directive : nullptr;
  if (Team && (Team->lists(Subject.Name, Role::Private) ||
               Team->lists(Subject.Name, Role::FirstPrivate)))
    return Role::FirstPrivate;
  bool IsLocal = Subject.IsAutomatic &&
                 (!Team || Bound.Team->contains(Subject.DeclaredAt));
  return IsLocal ? Role::FirstPrivate : Role::Shared;
}

Role RoleFinder::implicitRole(const Variable &Subject) const {
  const Construct &Own = Bound.own();
  const Construct &Team = Bound.Team ? *Bound.Team->Directive : Own;
  if (!Own.isOpenMP()) {
    bool IsMapped = nearestDirective(Bound.Own, [&](const Construct &Around) {
      return llvm::any_of(Around.Data, [&](const DataItem &Item) {
        return Item.Base == Subject.Name;
      });
    });
    return Subject.isScalar() && !IsMapped && !Team.has("kernels")
               ? Role::FirstPrivate
               : Role::Shared;
  }
  if (Own.Words.size() == 1 && Own.has("simd"))
    return Role::Shared;
  if (isThreadPrivate(Subject))
    return Bound.Team && !isSetInTeam(Subject.Name) ? Role::Private
                                                    : Role::FirstPrivate;
  if (Own.Default)
    return *Own.Default;
  if (Own.hasAny({"task", "taskloop"}))
    return roleInTask(Subject);
  bool IsEachThreads =
      Subject.IsAutomatic && Bound.Team != Bound.Own &&
      (!Bound.Team || Bound.Team->contains(Subject.DeclaredAt));
  if (IsEachThreads && (Subject.isScalar() || !Own.has("simd")))
    return isSetInTeam(Subject.Name) ? Role::FirstPrivate : Role::Private;
  return Team.Default.value_or(Role::Shared);
}

/// Whether \p Part starts from a value that no number of threads changes the
/// result by.
bool RoleFinder::startsNeutral(const Variable &Part, StringRef Operator) {
  ArrayRef<Time> Earlier =
      timesBetween(Part.Writes, Bound.Team->Begin, Bound.Loop->Begin);
  const Expr *Start =
      Earlier.empty() ? nullptr : Function.Uses[Earlier.back()].Value;
  if (!llvm::is_contained({"+", "*", "^"}, Operator))
    return true;
  Start = Start ? Start->IgnoreParenCasts() : nullptr;
  double Neutral = Operator == "*" ? 1 : 0;
  if (const auto *Whole = dyn_cast_or_null<IntegerLiteral>(Start))
    return Whole->getValue().roundToDouble() == Neutral;
  const auto *Real = dyn_cast_or_null<FloatingLiteral>(Start);
  return Real ? Real->getValueAsApproximateDouble() == Neutral
              : !Part.isScalar() || Part.isPointer();
}

/// Reads a reduction that is written out: each thread accumulates in a copy,
/// and after the loop combines that with a shared variable in a block.
void RoleFinder::addMergedPartials() {
  if (!Bound.Team || Bound.Team == Bound.Own)
    return;
  for (const std::string &Name : std::vector(Result.FirstPrivate)) {
    const Variable *Part = variableNamed(Name);
    if (!Part)
      continue;
    std::vector<Time> Inside =
        timesBetween(Part->Uses, Bound.Loop->Begin, Bound.Loop->End);
    std::erase_if(Inside,
                  [&](Time When) { return Function.Uses[When].IsPointer; });
    if (Inside.empty())
      continue;
    const std::string &Operator = Function.Uses[Inside.front()].Update;
    ArrayRef<Time> After =
        timesBetween(Part->Uses, Bound.Loop->End, Bound.Team->End);
    if (Operator.empty() || After.empty() ||
        !llvm::all_of(Inside, [&](Time When) {
          return Function.Uses[When].Update == Operator;
        }))
      continue;
    const Scope *Block = nearestDirective(
        Function.Uses[After.front()].Place,
        [](const Construct &Around) { return Around.blockKind().has_value(); });
    if (!Block || !startsNeutral(*Part, Operator))
      continue;
    for (const Use &Merge :
         Function.usesIn(*Block).drop_front(After.front() - Block->Begin))
      if (Merge.Writes && Merge.Update == Operator &&
          !Bound.Team->contains(Merge.Root->DeclaredAt)) {
        // The copy may hide the original, which another pointer then reaches.
        const Expr *Start =
            Merge.Root->isPointer() && Merge.Root->DeclaredAt > 0
                ? Function.Uses[Merge.Root->DeclaredAt].Value
                : nullptr;
        bool Hides = Start && variableName(*Start->IgnoreParenCasts()) == Name;
        Result.Reductions.push_back({{Hides ? Name : Merge.Base},
                                     Operator,
                                     "",
                                     Block->Directive->blockKind()});
        Result.Implicit.push_back(Hides ? Name : Merge.Base);
        if (Hides)
          std::erase(Result.FirstPrivate, Name);
        break;
      }
  }
}

snapshot::Sharing RoleFinder::run() {
  addClauses(*Bound.Own);
  addIndices();
  if (Bound.Team && !Bound.own().hasAny({"task", "taskloop"}) &&
      (Bound.Team == Bound.Device || !Bound.Team->Directive->IsOnLoop))
    addClauses(*Bound.Team);
  for (const Use *Each : Outer)
    if (!Each->Root->isFunction() &&
        !Bound.Loop->contains(Each->Root->DeclaredAt) &&
        !Decided.contains(Each->Root->Name))
      addImplicit(Each->Root->Name, implicitRole(*Each->Root));
  for (const Use &Each : Function.usesIn(*Bound.Loop))
    if (Each.Root && Bound.Loop->contains(Each.Root->DeclaredAt))
      addImplicit(Each.Root->Name, Role::Private);
  addMergedPartials();
  return std::move(Result);
}

snapshot::Sharing sharingOf(const Binding &Bound, const Outline &Function,
                            ArrayRef<const Use *> Outer, Values &Known) {
  return RoleFinder(Bound, Function, Outer, Known).run();
}

} // namespace apb::reader
