#include "DeviceData.h"
#include "CallNames.h"
#include "clang/AST/ExprCXX.h"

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
    HasRegions |= llvm::any_of(Function.Scopes, [](const Scope &Each) {
      return Each.Directive && Each.Directive->has("data");
    });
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
  if (User.IsOnDevice && Depth < DeepestCall && HasRegions)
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

Residence DeviceData::permanentResidence(const Outline &Function,
                                         const std::string &Name,
                                         const Consumer &User) {
  Map Always{.Target = {Name},
             .Transfer = Direction::Alloc,
             .Effect =
                 directionOf(true, copiesOut(copiesElsewhere(Function, Name))),
             .Implicit = true};
  return *about(Function).Resident.find(Name, User, Direction::ToFrom, &Always);
}

} // namespace apb::reader
