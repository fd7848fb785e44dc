#include "Residence.h"
#include "Accesses.h"
#include "CallNames.h"
#include "Flow.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;
using namespace apb::snapshot;

namespace apb::reader {

Residences::Residences(const Outline &Function, const ASTContext &Context,
                       Values &Known)
    : Function(Function), Context(Context), Known(Known) {
  for (const Scope &Each : Function.Scopes) {
    if (!Each.Directive || Each.Directive->has("update"))
      continue;
    const Construct &Directive = *Each.Directive;
    for (const DataItem &Item : Directive.Data) {
      std::vector<Stay> &OfBase = Stays[Item.Base];
      if (!Directive.has("exit")) {
        OfBase.push_back(
            {&Each, &Item,
             Directive.has("enter") ? Function.Scopes.front().End : Each.End});
        continue;
      }
      auto Open = llvm::find_if(llvm::reverse(OfBase), [](const Stay &Earlier) {
        return Earlier.Enter->Directive->has("enter") && !Earlier.Exit;
      });
      if (Open != OfBase.rend())
        *Open = {Open->Enter, Open->Item, Each.Begin, &Each, &Item};
    }
  }
}

std::vector<std::string> Residences::basesAt(Time When) const {
  std::vector<std::string> Bases;
  for (const auto &[Base, OfBase] : Stays)
    if (llvm::any_of(OfBase, [&](const Stay &Each) {
          return Each.Enter->Begin <= When && When <= Each.End;
        }))
      Bases.push_back(Base);
  return Bases;
}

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
  auto Call = llvm::find_if(Function.Calls, [&](const auto &Entry) {
    return Each.Call && Function.Uses[Entry.second].Call == Each.Call;
  });
  if (Call == Function.Calls.end() || Found.IsOnDevice)
    return Found;
  const Outline &Callee = *Call->first;
  Found.IsOnDevice = Callee.Offloads;
  CallSite Site{&Function, Call->second};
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

/// The events of one stay, as they affect one consumer.
class Residences::Walk {
public:
  Walk(const Residences &Owner, const Consumer &User, const Map &First,
       Time Begin, Time End)
      : Owner(Owner), Function(Owner.Function), User(User), First(First),
        Begin(Begin), End(End) {}

  /// What the nearest event before the consumer, or after it, leaves it with.
  struct Outcome {
    enum : uint8_t { None, Fine, Copied, Broken } Is = None;
    Map Copy;
    unsigned Line = 0;
  };

  /// Both look along every loop around the consumer too.
  Outcome before() const { return around(/*Forward=*/false); }
  Outcome after() const { return around(/*Forward=*/true); }

private:
  Outcome around(bool Forward) const;
  Outcome scan(Time From, Time To, bool Forward) const;
  Outcome eventAt(Time When, bool Forward) const;

  const Residences &Owner;
  const Outline &Function;
  const Consumer &User;
  const Map &First;
  Time Begin;
  Time End;
};

Residences::Walk::Outcome Residences::Walk::eventAt(Time When,
                                                    bool Forward) const {
  const Use &Each = Function.Uses[When];
  const std::string &Base = First.Target.Base;
  if (const Scope *Edge = Function.scopeAt(When); Edge && Edge->Directive) {
    // A device's consumer needs a copy in before it, and a copy out after it.
    bool WantsIn = User.IsOnDevice != Forward;
    if (When != (WantsIn ? Edge->Begin : Edge->End))
      return {};
    for (const DataItem &Item : Edge->Directive->Data)
      if (Item.Always && isPartOf(Base, Item.Base) &&
          (WantsIn ? copiesIn(Item.Transfer) : copiesOut(Item.Transfer)))
        return {Outcome::Copied,
                {.Target = Owner.Known.item(*Item.Code, *Edge, User.Begin),
                 .Transfer = directionOf(WantsIn, !WantsIn),
                 .OnlyCopies = true}};
  }
  Effects Does =
      effectsAt(Function, When, Base, !First.Target.Sections.empty(), 0);
  if (!(Forward ? Does.Reads : Does.Writes))
    return {};
  bool IsOnDevice = Does.IsOnDevice;
  if (IsOnDevice == User.IsOnDevice)
    return {Forward ? Outcome::None : Outcome::Fine};
  const Stmt *Code = Each.Call ? Each.Call : Each.Code;
  return {.Is = Outcome::Broken,
          .Line = Code && !IsOnDevice
                      ? Owner.Context.getSourceManager().getExpansionLineNumber(
                            Code->getBeginLoc())
                      : 0};
}

/// Looks at the times strictly between the two.
Residences::Walk::Outcome Residences::Walk::scan(Time From, Time To,
                                                 bool Forward) const {
  for (Time Step = 1; From + Step < To; ++Step)
    if (Outcome Found = eventAt(Forward ? From + Step : To - Step, Forward);
        Found.Is != Outcome::None)
      return Found;
  return {};
}

Residences::Walk::Outcome Residences::Walk::around(bool Forward) const {
  Time Edge = Forward ? User.End : User.Begin;
  for (const Scope *Body = User.Place; Body && Body->Begin > Begin;
       Body = Body->Parent) {
    if (Body->Is != Scope::Kind::Body || Body->End > End)
      continue;
    Outcome Near =
        Forward ? scan(Edge, Body->End, true) : scan(Body->Begin, Edge, false);
    if (Near.Is != Outcome::None)
      return Near;
    Outcome Wrapped = Forward ? scan(Body->Begin, User.Begin, true)
                              : scan(User.End, Body->End, false);
    if (Wrapped.Is == Outcome::Broken)
      return Wrapped;
    if (Wrapped.Is == Outcome::Copied && Forward)
      break;
    Edge = Forward ? Body->End : Body->Begin;
  }
  return Forward ? scan(Edge, End, true) : scan(Begin, Edge, false);
}

std::optional<Residence> Residences::find(StringRef Base, const Consumer &User,
                                          const Map *Held) const {
  std::vector<const Stay *> Around;
  if (auto Found = Stays.find(Base); Found != Stays.end())
    for (const Stay &Each : Found->second)
      if (Each.Enter->Begin <= User.Begin && User.End <= Each.End)
        Around.push_back(&Each);
  // A region under an `if` may leave the copies to the clauses inside it.
  auto IsSure = [](const Stay *Each) {
    const Construct &Directive = *Each->Enter->Directive;
    return !Each->Item->Present &&
           (Directive.Conditions.empty() || Directive.offloads());
  };
  auto Outermost = llvm::find_if(Around, IsSure);
  if (Outermost == Around.end())
    Outermost = Around.begin();
  if (!Held && Around.empty())
    return std::nullopt;

  Residence Result;
  Time Begin = 0;
  Time End = Function.Scopes.front().End;
  if (Held) {
    Result.Maps = {*Held};
  } else {
    const Stay &Own = **Outermost;
    Begin = Own.Enter->Begin;
    End = Own.End;
    // One construct may list an array twice, in parts or in two directions.
    for (const Stay *Each : Around)
      if (Each->Enter == Own.Enter)
        Result.Maps.push_back(
            {Known.item(*Each->Item->Code, *Own.Enter, User.Begin),
             Each->Item->Transfer});
    const Construct &Directive = *Own.Enter->Directive;
    for (Map &Each : Result.Maps) {
      if (!IsSure(&Own) && !Directive.Conditions.empty() &&
          !Directive.offloads())
        Each.Condition = Known.expression(*Directive.Conditions.front(),
                                          *Own.Enter, Own.Enter->Begin);
      // Code that is out of sight sees to the copies.
      if (Own.Item->Present && Each.Transfer == Direction::Alloc)
        Each.Effect = Direction::ToFrom;
      else if (Directive.has("enter") && !Own.Exit)
        Each.Effect = directionOf(copiesIn(Each.Transfer), true);
    }
    if (Own.Exit && copiesOut(Own.ExitItem->Transfer)) {
      Item Back = Known.item(*Own.ExitItem->Code, *Own.Exit, User.Begin);
      if (Map &Only = Result.Maps.front(); Back == Only.Target)
        Only.Transfer = directionOf(copiesIn(Only.Transfer), true);
      else
        Result.Maps.push_back(
            {.Target = Back, .Transfer = Direction::From, .OnlyCopies = true});
    }
  }

  const Map First = Result.Maps.front();
  Walk Events(*this, User, First, Begin, End);
  Walk::Outcome Before = Events.before();
  Walk::Outcome After = Events.after();
  bool IsOverwritten = llvm::any_of(
      Result.Maps, [](const Map &Each) { return copiesOut(Each.Transfer); });
  for (Map &Each : Result.Maps) {
    // For code on the host, the data is in place until the device changes it.
    bool In = User.IsOnDevice ? copiesIn(Each.effect()) : true;
    bool Out = User.IsOnDevice ? copiesOut(Each.effect()) : !IsOverwritten;
    if (Before.Is != Walk::Outcome::None)
      In = Before.Is == Walk::Outcome::Fine ||
           (Before.Is == Walk::Outcome::Copied &&
            (In || Before.Copy.Target == Each.Target || !User.IsOnDevice));
    if (After.Is != Walk::Outcome::None)
      Out = After.Is == Walk::Outcome::Copied &&
            (After.Copy.Target == Each.Target || !User.IsOnDevice);
    Each.Effect = directionOf(In, Out);
    if (Each.Effect == Each.Transfer)
      Each.Effect.reset();
    Each.HostLine = std::max({Each.HostLine, Before.Line, After.Line});
  }
  for (const Walk::Outcome &Each : {Before, After})
    if (User.IsOnDevice && Each.Is == Walk::Outcome::Copied &&
        Each.Copy.Target != First.Target)
      Result.Maps.push_back(Each.Copy);
  Result.IsRenamed = llvm::any_of(
      ArrayRef(Function.Uses).slice(Begin, End - Begin), [&](const Use &Each) {
        return Each.Writes && Each.IsPointer && Each.Base == Base &&
               !First.Target.Sections.empty() &&
               Function.timeOf(Each) != Each.Root->DeclaredAt;
      });
  return Result;
}

} // namespace apb::reader
