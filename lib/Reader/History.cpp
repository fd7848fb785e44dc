#include "History.h"
#include "Accesses.h"
#include "CallNames.h"
#include "clang/AST/Expr.h"

using namespace clang;
using namespace apb::snapshot;

namespace apb::reader {
namespace {

struct Effects {
  bool Reads = false;
  bool Writes = false;
  bool IsOnDevice = false;
};

} // namespace

/// What the use at \p When does to \p Base, within a callee too.
static Effects effectsAt(const Outline &Function, Time When,
                         const std::string &Base, bool HasSections,
                         unsigned Depth) {
  constexpr unsigned DeepestCall = 3;
  const Use &Each = Function.Uses[When];
  if (!Each.Root)
    return {};
  auto Resolve = [&](const std::string &Name) {
    auto Alias = Function.Aliases.find(Name);
    return Alias == Function.Aliases.end() ? Name : Alias->second;
  };
  bool IsSame = Each.IsPointee && Resolve(Each.Base) == Resolve(Base);
  if ((!IsSame && !touches(Each, Base, HasSections)) ||
      (Each.Escapes && !Each.Call))
    return {};
  Effects Found{Each.Reads, Each.Writes,
                nearestDirective(Each.Place,
                                 std::mem_fn(&Construct::offloads)) != nullptr};
  const auto *Call = Function.Calls.find(Each.Call);
  if (Call == Function.Calls.end() || Found.IsOnDevice)
    return Found;
  const Outline &Callee = *Call->second.first;
  Found.IsOnDevice = Callee.Offloads;
  CallSite Site{&Function, Call->second.second};
  std::vector<std::string> Names =
      CallNames(Callee, Site).calleesBases(IsSame ? Each.Base : Base);
  if (Names.empty() || Each.InCallee || Depth == DeepestCall)
    return Found;
  Found.Reads = Found.Writes = false;
  for (const std::string &Name : Names)
    for (Time Inner = 0; Inner < Callee.Uses.size(); ++Inner) {
      Effects More = effectsAt(Callee, Inner, Name, HasSections, Depth + 1);
      Found.Reads |= More.Reads;
      Found.Writes |= More.Writes;
    }
  return Found;
}

/// When a copy that \p Edge starts without waiting has ended.
static Time awaited(const Outline &Function, const Scope &Edge) {
  for (Time When = Edge.End; When < Function.Uses.size(); ++When)
    if (const Scope *Next = Function.scopeAt(When);
        Next && Next->Directive &&
        Next->Directive->hasAny({"wait", "taskwait", "barrier"}))
      return When;
  return Function.Uses.size();
}

void History::addCopies(const Outline &Function, const Scope &Edge, Time When,
                        const std::string &Base, bool IsOnDevice) {
  // A construct copies in at its start, and out at its end.
  bool IsIn = When == Edge.Begin;
  for (const DataItem &Item : Edge.Directive->Data) {
    if (!Item.Always || !isPartOf(Base, Item.Base) ||
        !(IsIn ? copiesIn(Item.Transfer) : copiesOut(Item.Transfer)))
      continue;
    if (IsIn == IsOnDevice) {
      Before.push_back({Event::Kind::Copy, When, &Edge, &Item});
      After.push_back({Event::Kind::Overwrite, When, &Edge, &Item});
    } else {
      bool IsLate = !IsIn && Edge.Directive->NoWait;
      After.push_back({Event::Kind::Copy,
                       IsLate ? awaited(Function, Edge) : When, &Edge, &Item});
    }
  }
}

History::History(const Outline &Function, const std::string &Base,
                 bool HasSections, bool IsOnDevice) {
  for (Time When = 0; When < Function.Uses.size(); ++When) {
    if (const Scope *Edge = Function.scopeAt(When); Edge && Edge->Directive)
      addCopies(Function, *Edge, When, Base, IsOnDevice);
    const Use &Each = Function.Uses[When];
    Effects Does = effectsAt(Function, When, Base, HasSections, 0);
    Event Conflict{Event::Kind::Conflict, When};
    if (!Does.IsOnDevice)
      Conflict.Code = Each.Call ? Each.Call : Each.Code;
    bool IsOwnSide = Does.IsOnDevice == IsOnDevice;
    if (Does.Writes)
      Before.push_back(IsOwnSide ? Event{Event::Kind::Write, When} : Conflict);
    if (Does.Reads && !IsOwnSide)
      After.push_back(Conflict);
  }
  std::ranges::stable_sort(After, {}, &Event::When);
}

/// Looks at the times strictly between the two.
const Event *History::between(Time From, Time To, bool Forward) const {
  ArrayRef<Event> Events = Forward ? After : Before;
  Events = {llvm::partition_point(
                Events, [&](const Event &Each) { return Each.When <= From; }),
            llvm::partition_point(Events, [&](const Event &Each) {
              return Each.When < std::max(To, From + 1);
            })};
  if (Events.empty())
    return nullptr;
  return Forward ? &Events.front() : &Events.back();
}

const Event *History::nearest(const Consumer &User, bool Forward, Time Begin,
                              Time End) const {
  Time Edge = Forward ? User.End : User.Begin;
  for (const Scope *Body = User.Place; Body && Body->Begin > Begin;
       Body = Body->Parent) {
    if (Body->Is != Scope::Kind::Body || Body->End > End)
      continue;
    if (const Event *Near = Forward ? between(Edge, Body->End, true)
                                    : between(Body->Begin, Edge, false))
      return Near;
    const Event *Wrapped = Forward ? between(Body->Begin, User.Begin, true)
                                   : between(User.End, Body->End, false);
    if (Wrapped && Wrapped->Is == Event::Kind::Conflict)
      return Wrapped;
    if (Wrapped && Forward)
      break;
    Edge = Forward ? Body->End : Body->Begin;
  }
  return Forward ? between(Edge, End, true) : between(Begin, Edge, false);
}

} // namespace apb::reader
