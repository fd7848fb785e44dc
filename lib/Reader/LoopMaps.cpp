#include "LoopMaps.h"
#include "Accesses.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Expr.h"
#include <set>

using namespace clang;
using namespace apb::snapshot;

namespace apb::reader {

/// Whether \p Subject has a copy on the device all the time.
static bool livesOnDevice(const Variable &Subject) {
  const auto *Global = dyn_cast_or_null<VarDecl>(Subject.Declaration);
  return Global && !Global->getType().isConstQualified() &&
         !Subject.isPointer() &&
         llvm::any_of(Global->redecls(), [](const VarDecl *Each) {
           return Each->hasAttr<OMPDeclareTargetDeclAttr>();
         });
}

/// The map that the language's rules give a variable that no clause maps.
static std::optional<Map> defaultMap(const Use &Each, const Binding &Bound,
                                     const Sharing &Shares) {
  const Construct &Device = *Bound.Device->Directive;
  const Variable &Root = *Each.Root;
  const std::string &Name = Root.Name;
  bool HasResult = Device.lists(Name, Role::Reduction) ||
                   Device.lists(Name, Role::LastPrivate) ||
                   Device.lists(Name, Role::Linear);
  bool IsCopy = (llvm::is_contained(Shares.Private, Name) ||
                 llvm::is_contained(Shares.FirstPrivate, Name) ||
                 Name == indexOf(*Bound.Loop->Code)) &&
                !Bound.own().lists(Name, Role::LastPrivate);
  if (Root.isFunction() || Root.isPointer() || Each.IsIndirect ||
      Bound.Device->contains(Root.DeclaredAt) || (IsCopy && !HasResult) ||
      (Root.isScalar() && !Each.Writes))
    return std::nullopt;
  Map Result{.Target = {Name}, .Implicit = true};
  // OpenACC copies the variable of a reduction both ways.
  bool IsCopiedBack =
      !Device.isOpenMP() &&
      (Device.has("kernels") || Bound.own().lists(Name, Role::Reduction));
  if (Device.lists(Name, Role::FirstPrivate) && !HasResult)
    Result.Transfer = Direction::To;
  else if (Root.isScalar() && !HasResult && !IsCopiedBack)
    Result.Transfer = Device.ScalarMap.value_or(Direction::To);
  else if (!Root.isScalar() && !HasResult)
    Result.Transfer = Device.AggregateMap.value_or(Direction::ToFrom);
  const Expr *Base = Each.Base == Name ? Each.Code : nullptr;
  while (const auto *Element = dyn_cast_or_null<ArraySubscriptExpr>(Base))
    Base = Element->getLHS()->IgnoreParenImpCasts();
  if (Base && Root.Declaration && variableName(*Base) == Name)
    Result.Target.Extents = extentsOf(*Base, Root.Declaration->getASTContext());
  return Result;
}

/// The bases that a clause may have put on the device for the loop.
static std::set<std::string> candidateBases(const Binding &Bound,
                                            ArrayRef<const Use *> Outer,
                                            const Sharing &Shares,
                                            ArrayRef<std::string> Present) {
  std::set<std::string> Bases(Present.begin(), Present.end());
  if (!Bound.Device)
    return Bases;
  for (const Use *Each : Outer)
    if (!Each->Root->isFunction() && !Each->IsPointer &&
        (Each->IsPointee || Each->Writes || !Each->Subscripts.empty()))
      Bases.insert(Each->Base);
  // A `target` makes a scalar firstprivate, even if it is on the device.
  for (const Use *Each : Outer) {
    if (!Bound.own().isOpenMP() || !Each->isWholeVariable() ||
        !Each->Root->isScalar() ||
        llvm::any_of(Bound.Device->Directive->Data, [&](const DataItem &Item) {
          return Item.Base == Each->Base;
        }))
      continue;
    if (std::optional<Map> Item = defaultMap(*Each, Bound, Shares);
        Item && Item->Transfer == Direction::To)
      Bases.erase(Each->Base);
  }
  return Bases;
}

static void addDefaults(const Binding &Bound, const Outline &Function,
                        ArrayRef<const Use *> Outer, const Consumer &User,
                        DeviceData &Data, Loop &Result) {
  for (const Use *Each : Outer) {
    if (llvm::any_of(Result.Maps, [&](const Map &Item) {
          return isPartOf(Each->Base, Item.Target.Base) ||
                 isPartOf(Item.Target.Base, Each->Base);
        }))
      continue;
    if (livesOnDevice(*Each->Root))
      llvm::append_range(
          Result.Maps,
          Data.permanentResidence(Function, Each->Root->Name, User).Maps);
    else if (std::optional<Map> Item = defaultMap(*Each, Bound, Result.Shares))
      Result.Maps.push_back(std::move(*Item));
  }
}

static void addAccesses(const Binding &Bound, const Outline &Function,
                        ArrayRef<const Use *> Outer,
                        const std::set<std::string> &Renamed, Values &Known,
                        Loop &Result) {
  std::map<std::string, Item> Targets;
  for (const Map &Each : Result.Maps)
    Targets.try_emplace(Each.Target.Base, Each.Target);
  for (const Use *Each : Outer)
    if (Bound.Device && Each->IsPointee &&
        !Bound.Loop->contains(Each->Root->DeclaredAt))
      Targets.try_emplace(Each->Base, Item{Each->Base, {Section()}});
  for (const auto &[Base, Target] : Targets) {
    std::vector<Access> Found =
        accessesOf(Function, *Bound.Loop, Outer, Target, Known);
    // Subscripts within a base, as in `rows[0].data`, are not followed.
    bool IsUnclear = StringRef(Base).find_first_of("[(*") != StringRef::npos;
    if (IsUnclear || (Renamed.contains(Base) && !Found.empty()))
      Found = {{.Base = Base, .Reads = true, .Writes = true}};
    llvm::append_range(Result.Accesses, Found);
  }
}

void addMaps(const Binding &Bound, const Outline &Function,
             ArrayRef<const Use *> Outer, DeviceData &Data, Loop &Result) {
  const Scope &Self = *Bound.Loop;
  if (!Bound.Device &&
      nearestDirective(Bound.Own->Parent, [](const Construct &Each) {
        return Each.offloads() || Each.IsOnLoop;
      }))
    return;
  Consumer User{Self.Begin, Self.End, Self.Parent, Bound.Device != nullptr};
  std::set<std::string> Renamed;
  for (const std::string &Base : candidateBases(
           Bound, Outer, Result.Shares, Data.basesAt(Function, Self.Begin))) {
    std::vector<Residence> Chains = Data.residences(Function, Base, User);
    for (auto [Number, Chain] : llvm::enumerate(Chains)) {
      for (Map &Item : Chain.Maps)
        Item.Caller = Number;
      llvm::append_range(Result.Maps, Chain.Maps);
      if (Chain.IsRenamed)
        Renamed.insert(Base);
    }
  }
  if (Bound.Device)
    addDefaults(Bound, Function, Outer, User, Data, Result);
  addAccesses(Bound, Function, Outer, Renamed, Data.valuesOf(Function), Result);
}

} // namespace apb::reader
