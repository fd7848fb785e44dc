#include "DeviceData.h"
#include "Accesses.h"
#include "CallNames.h"
#include "Flow.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include <set>

using namespace clang;
using namespace apb::snapshot;

namespace apb::reader {

static constexpr unsigned DeepestCall = 4;
static constexpr size_t MostCallers = 16;

static StringRef lastNameOf(StringRef Base) {
  return Base.substr(Base.find_last_of(".>") + 1);
}

DeviceData::DeviceData(const Program &Unit) : Unit(Unit) {
  for (const Outline &Function : Unit.outlines()) {
    IsWhole |= isa<FunctionDecl>(Function.Owner) &&
               cast<FunctionDecl>(Function.Owner)->isMain();
    for (const Scope &Each : Function.Scopes)
      if (Each.Directive && Each.Directive->hasAny({"enter", "exit", "update"}))
        for (const DataItem &Item : Each.Directive->Data)
          ByLastName[lastNameOf(Item.Base)].push_back(
              {&Function, &Each, &Item});
  }
  for (auto &Entry : ByLastName)
    llvm::sort(Entry.second, [](const Standalone &Left,
                                const Standalone &Right) {
      return Left.Item->Code->getBeginLoc() < Right.Item->Code->getBeginLoc();
    });
}

Direction DeviceData::copiesElsewhere(const Outline &Function,
                                      StringRef Base) const {
  bool IsSeen = IsWhole;
  bool In = false;
  bool Out = false;
  for (const Standalone &Each : ByLastName.lookup(lastNameOf(Base)))
    if (Each.Function != &Function) {
      IsSeen = true;
      In |= copiesIn(Each.Item->Transfer);
      Out |= copiesOut(Each.Item->Transfer);
    }
  // Another file may do anything.
  return IsSeen ? directionOf(In, Out) : Direction::ToFrom;
}

std::optional<Map> DeviceData::enteredElsewhere(const Outline &Function,
                                                const std::string &Base) {
  for (const Standalone &Each : ByLastName.lookup(lastNameOf(Base))) {
    if (Each.Function == &Function || !Each.Owner->Directive->has("enter"))
      continue;
    Map Entered{valuesOf(*Each.Function)
                    .item(*Each.Item->Code, *Each.Owner, Each.Owner->Begin),
                Each.Item->Transfer, copiesElsewhere(Function, Base)};
    Entered.Target.Base = Base;
    return Entered;
  }
  return std::nullopt;
}

/// Whether \p Subject has a copy on the device all the time.
static bool livesOnDevice(const Variable &Subject) {
  const auto *Global = dyn_cast_or_null<VarDecl>(Subject.Declaration);
  return Global && !Global->getType().isConstQualified() &&
         !Subject.isPointer() &&
         llvm::any_of(Global->redecls(), [](const VarDecl *Each) {
           return Each->hasAttr<OMPDeclareTargetDeclAttr>();
         });
}

DeviceData::Facts &DeviceData::about(const Outline &Function) {
  return ByFunction.try_emplace(&Function, Function, Unit.Context)
      .first->second;
}

std::vector<Residence> DeviceData::fromCall(const Outline &Callee,
                                            const CallSite &Site,
                                            const std::string &Base,
                                            unsigned Depth) {
  const Outline &Caller = *Site.Caller;
  CallNames Names(Callee, Site);
  std::string Outer = Names.callersBase(Base);
  if (Outer.empty())
    return {};
  // The call spans the uses of its arguments, and those of its callee.
  const Use &Call = Site.use();
  Consumer User{Site.When, Site.When, Call.Place, /*IsOnDevice=*/true};
  for (Time When = Site.When; Caller.Uses[When].Root; --When)
    if (Caller.Uses[When].Call == Call.Call)
      User.Begin = When;
  while (Caller.Uses[User.End + 1].Call == Call.Call)
    ++User.End;
  std::vector<Residence> Found = residences(Caller, Outer, User, Depth + 1);
  for (Residence &Each : Found)
    for (Map &Item : Each.Maps)
      Item = Names.translate(Item, Base, valuesOf(Caller));
  return Found;
}

std::vector<Residence> DeviceData::residences(const Outline &Function,
                                              const std::string &Base,
                                              const Consumer &User,
                                              unsigned Depth) {
  if (auto Alias = Function.Aliases.find(Base);
      Alias != Function.Aliases.end()) {
    std::vector<Residence> Found =
        residences(Function, Alias->second, User, Depth);
    for (Residence &Chain : Found)
      for (Map &Item : Chain.Maps)
        Item.Target.Base = Base;
    if (!Found.empty())
      return Found;
  }
  Residences &Here = about(Function).Resident;
  Direction Elsewhere = copiesElsewhere(Function, Base);
  std::vector<Residence> Found;
  ArrayRef<CallSite> Sites;
  if (User.IsOnDevice && Depth < DeepestCall)
    Sites = Unit.callsOf(Function).take_front(MostCallers);
  bool MayBeUnmapped = Sites.empty();
  for (const CallSite &Site : Sites) {
    std::vector<Residence> Held = fromCall(Function, Site, Base, Depth);
    MayBeUnmapped |= Held.empty();
    for (Residence &Chain : Held) {
      Residence Inner = *Here.find(Base, User, Elsewhere, &Chain.Maps.front());
      Inner.IsRenamed |= Chain.IsRenamed;
      llvm::append_range(Inner.Maps, llvm::drop_begin(Chain.Maps));
      if (Found.size() < MostCallers)
        Found.push_back(std::move(Inner));
    }
  }
  std::optional<Residence> Own = Here.find(Base, User, Elsewhere);
  if (Depth == 0 && User.IsOnDevice && Found.empty() &&
      (!Own || Own->IsOnlyClaimed))
    if (std::optional<Map> Entered = enteredElsewhere(Function, Base))
      Own = Here.find(Base, User, Elsewhere, &*Entered);
  if (Own && MayBeUnmapped && !(Own->IsOnlyClaimed && !Found.empty()))
    Found.insert(Found.begin(), std::move(*Own));
  else if (Depth == 0 && !Found.empty())
    Found.insert(Found.begin(), Residence());
  return Found;
}

/// The map that the language's rules give a variable that no clause maps.
static std::optional<Map> defaultMap(const Use &Each, const Binding &Bound,
                                     const Sharing &Shares,
                                     const ASTContext &Context) {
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
  if (Base && variableName(*Base) == Name)
    Result.Target.Extents = extentsOf(*Base, Context);
  return Result;
}

void DeviceData::addMaps(const Binding &Bound, const Outline &Function,
                         ArrayRef<const Use *> Outer, Loop &Result) {
  const Scope &Self = *Bound.Loop;
  bool IsNested =
      nearestDirective(Bound.Own->Parent, [](const Construct &Each) {
        return Each.offloads() || Each.IsOnLoop;
      });
  if (!Bound.Device && IsNested)
    return;
  Facts &Here = about(Function);
  std::set<std::string> Bases;
  for (std::string &Base : Here.Resident.basesAt(Self.Begin))
    Bases.insert(std::move(Base));
  for (const Use *Each : Outer)
    if (Bound.Device && !Each->Root->isFunction() && !Each->IsPointer &&
        (Each->IsPointee || Each->Writes || !Each->Subscripts.empty()))
      Bases.insert(Each->Base);

  // A `target` makes a scalar firstprivate, even if it is on the device.
  if (Bound.Device && Bound.own().isOpenMP())
    for (const Use *Each : Outer)
      if (Each->isWholeVariable() && Each->Root->isScalar() &&
          llvm::none_of(
              Bound.Device->Directive->Data,
              [&](const DataItem &Item) { return Item.Base == Each->Base; }))
        if (std::optional<Map> Item =
                defaultMap(*Each, Bound, Result.Shares, Unit.Context);
            Item && Item->Transfer == Direction::To)
          Bases.erase(Each->Base);

  Consumer User{Self.Begin, Self.End, Self.Parent, Bound.Device != nullptr};
  std::set<std::string> Renamed;
  for (const std::string &Base : Bases) {
    std::vector<Residence> Chains = residences(Function, Base, User, 0);
    for (auto [Number, Chain] : llvm::enumerate(Chains))
      for (Map &Item : Chain.Maps) {
        Item.Caller = Number;
        Result.Maps.push_back(Item);
        if (Chain.IsRenamed)
          Renamed.insert(Base);
      }
  }
  for (const Use *Each : Outer)
    if (Bound.Device && livesOnDevice(*Each->Root) &&
        llvm::none_of(Result.Maps, [&](const Map &Item) {
          return Item.Target.Base == Each->Root->Name;
        })) {
      Map Always{.Target = {Each->Root->Name},
                 .Transfer = Direction::Alloc,
                 .Effect = directionOf(true, copiesOut(copiesElsewhere(
                                                 Function, Each->Root->Name))),
                 .Implicit = true};
      llvm::append_range(Result.Maps, Here.Resident
                                          .find(Each->Root->Name, User,
                                                Direction::ToFrom, &Always)
                                          ->Maps);
    }
  for (const Use *Each : Outer)
    if (Bound.Device && llvm::none_of(Result.Maps, [&](const Map &Item) {
          return isPartOf(Each->Base, Item.Target.Base) ||
                 isPartOf(Item.Target.Base, Each->Base);
        }))
      if (std::optional<Map> Item =
              defaultMap(*Each, Bound, Result.Shares, Unit.Context))
        Result.Maps.push_back(std::move(*Item));

  std::map<std::string, Item> Targets;
  for (const Map &Each : Result.Maps)
    Targets.try_emplace(Each.Target.Base, Each.Target);
  for (const Use *Each : Outer)
    if (Bound.Device && Each->IsPointee &&
        !Self.contains(Each->Root->DeclaredAt))
      Targets.try_emplace(Each->Base, Item{Each->Base, {Section()}});
  for (const auto &[Base, Target] : Targets) {
    std::vector<Access> Found =
        accessesOf(Function, Self, Outer, Target, Here.Known);
    // Subscripts within a base, as in `rows[0].data`, are not followed.
    bool IsUnclear = StringRef(Base).find_first_of("[(*") != StringRef::npos;
    if (IsUnclear || (Renamed.contains(Base) && !Found.empty()))
      Found = {{.Base = Base, .Reads = true, .Writes = true}};
    llvm::append_range(Result.Accesses, Found);
  }
}

} // namespace apb::reader
