#include "Copies.h"
#include "Binding.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"

using namespace clang;

namespace apb::reader {

static bool makesTasks(const Outline &Function) {
  return llvm::any_of(reachedFrom(Function), [](const Outline *Each) {
    return llvm::any_of(Each->Scopes, isTask);
  });
}

/// Whether \p Call starts its arguments with the caller's own parameters, and
/// has the caller's type of result.
static bool forwards(const Outline &Caller, const UserCall &Call) {
  const auto *Function = dyn_cast<FunctionDecl>(Caller.Owner);
  if (!Function || !Call.Body || Call.Body == &Caller ||
      Function->getReturnType()->isVoidType() !=
          Call.Callee->getReturnType()->isVoidType())
    return false;
  return llvm::all_of(llvm::zip(Function->parameters(), Call.Code->arguments()),
                      [](const auto &Pair) {
                        auto [Parameter, Argument] = Pair;
                        return declarationOf(
                                   *Argument->IgnoreUnlessSpelledInSource()) ==
                               Parameter;
                      });
}

static std::vector<std::string> indicesOf(const Outline &Function) {
  std::vector<std::string> Indices;
  for (const Scope &Each : Function.Scopes)
    if (Each.isLoop() && !isAddedLoop(*Each.Code))
      Indices.push_back(indexOf(*Each.Code));
  return Indices;
}

static bool fallsBack(const Outline &Caller, const UserCall &Call,
                      const Outline &Tasks) {
  return forwards(Caller, Call) && !taskAround(Call.Place) &&
         isRecursive(*Call.Body) && llvm::none_of(Call.Body->Scopes, isTask) &&
         !llvm::is_contained(reachedFrom(*Call.Body), &Tasks) &&
         indicesOf(*Call.Body) == indicesOf(Tasks);
}

/// Adds the caller of \p Site to \p Found if it only chooses between the
/// copies.
static void tryEntry(const CallSite &Site, Family &Found) {
  const Outline &Caller = *Site.Caller;
  if (Found.Entry || !indicesOf(Caller).empty())
    return;
  Family Result = Found;
  for (const UserCall &Call : callsIn(Caller)) {
    if (Call.When == Site.When && forwards(Caller, Call)) {
      Result.Start = Site;
    } else if (fallsBack(Caller, Call, *Found.Tasks)) {
      Result.Sequential = Call.Body;
      Result.Fallbacks.push_back({&Caller, Call.When});
    } else if (Call.Callee->getReturnType()->isVoidType() ||
               Call.Place->Is == Scope::Kind::Directive) {
      // Only a test may call anything else.
      return;
    }
  }
  Result.Entry = &Caller;
  if (Result.Start &&
      (Result.Fallbacks.size() > Found.Fallbacks.size() ||
       nearestDirective(Site.use().Place,
                        [](const Construct &) { return true; })))
    Found = std::move(Result);
}

std::optional<Family> familyOf(const Outline &Function, const Program &Unit) {
  Family Found{&Function};
  for (const UserCall &Call : callsIn(Function))
    if (Call.Place->Test && !Found.Sequential &&
        fallsBack(Function, Call, Function)) {
      Found.Sequential = Call.Body;
      Found.Fallbacks.push_back({&Function, Call.When});
    }
  if ((!Found.Sequential && !Function.HasDirectives) || !isRecursive(Function))
    return std::nullopt;
  for (const CallSite &Site : Unit.callsOf(Function))
    tryEntry(Site, Found);
  // All three are left if the directives are stripped.
  if ((Found.Sequential && Found.Entry) ||
      ((Found.Sequential || Found.Entry) && makesTasks(Function)))
    return Found;
  return std::nullopt;
}

} // namespace apb::reader
