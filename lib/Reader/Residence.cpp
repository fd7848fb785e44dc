#include "Residence.h"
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
  for (const Use &Each : Function.Uses)
    if (Each.Writes && Each.IsPointer &&
        Function.timeOf(Each) != Each.Root->DeclaredAt)
      Assignments[Each.Base].push_back(Function.timeOf(Each));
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

std::optional<Residence> Residences::find(StringRef Base, const Consumer &User,
                                          Direction Elsewhere,
                                          const Map *Held) {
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
    }
    // Other functions do the copies that this one leaves open.
    Result.IsOnlyClaimed = Own.Item->Present;
    for (Map &Each : Result.Maps)
      if (Result.IsOnlyClaimed || (Directive.has("enter") && !Own.Exit))
        Each.Effect =
            directionOf(Result.IsOnlyClaimed ? copiesIn(Elsewhere)
                                             : copiesIn(Each.Transfer),
                        copiesOut(Elsewhere));
    if (Own.Exit && copiesOut(Own.ExitItem->Transfer)) {
      Item Back = Known.item(*Own.ExitItem->Code, *Own.Exit, User.Begin);
      if (Map &Only = Result.Maps.front(); Back == Only.Target)
        Only.Transfer = directionOf(copiesIn(Only.Transfer), true);
      else
        Result.Maps.push_back(
            {.Target = Back, .Transfer = Direction::From, .OnlyCopies = true});
    }
  }

  applyEvents(Result, User, Begin, End);
  return Result;
}

void Residences::applyEvents(Residence &Result, const Consumer &User,
                             Time Begin, Time End) {
  const Item Whole = Result.Maps.front().Target;
  bool HasSections = !Whole.Sections.empty();
  const History &Events =
      Histories
          .try_emplace({Whole.Base, HasSections, User.IsOnDevice}, Function,
                       Whole.Base, HasSections, User.IsOnDevice)
          .first->second;
  // For code on the host, the data is in place until the device changes it.
  if (!User.IsOnDevice) {
    bool IsOverwritten = llvm::any_of(
        Result.Maps, [](const Map &Each) { return copiesOut(Each.Transfer); });
    for (Map &Each : Result.Maps)
      Each.Effect = directionOf(true, !IsOverwritten);
  }
  std::vector<Map> Copies;
  for (bool Forward : {false, true}) {
    const Event *Next = Events.nearest(User, Forward, Begin, End);
    if (!Next)
      continue;
    Item Copied;
    if (Next->Item)
      Copied = Known.item(*Next->Item->Code, *Next->Owner, User.Begin);
    bool IsPart = Next->Item && Copied != Whole && User.IsOnDevice;
    // A copy of a part is taken to spare what the consumer writes.
    if (IsPart && Next->Is == Event::Kind::Overwrite)
      continue;
    if (IsPart)
      Copies.push_back({.Target = Copied,
                        .Transfer = directionOf(!Forward, Forward),
                        .OnlyCopies = true});
    if (IsPart && !Forward)
      continue;
    bool Flows = !IsPart && (Next->Is == Event::Kind::Write ||
                             Next->Is == Event::Kind::Copy);
    for (Map &Each : Result.Maps) {
      Each.Effect = Forward ? directionOf(copiesIn(Each.effect()), Flows)
                            : directionOf(Flows, copiesOut(Each.effect()));
      if (Next->Code)
        Each.HostLine = Context.getSourceManager().getExpansionLineNumber(
            Next->Code->getBeginLoc());
    }
  }
  for (Map &Each : Result.Maps)
    if (Each.Effect == Each.Transfer)
      Each.Effect.reset();
  llvm::append_range(Result.Maps, Copies);
  Result.IsRenamed =
      HasSections && !timesBetween(Assignments[Whole.Base], Begin, End).empty();
}

} // namespace apb::reader
