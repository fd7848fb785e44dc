#include "TeamCode.h"
#include "Flow.h"
#include "LoopUses.h"
#include "Roles.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace apb::reader {

bool dividesWork(const Construct &Directive) {
  return Directive.hasAny({"for", "distribute", "loop", "single", "master",
                           "masked", "sections", "barrier"}) &&
         !(Directive.startsTeam() && !Directive.has("distribute"));
}

bool isRunByAll(const Construct &Directive) {
  return Directive.startsTeam() && !Directive.IsOnLoop &&
         !Directive.IsSequential &&
         !Directive.hasAny({"master", "masked", "sections"});
}

bool picksThread(const Outline &Function, const Scope &Team, const Stmt *Code,
                 unsigned Depth) {
  constexpr unsigned DeepestDefinition = 3;
  if (!Code || Depth > DeepestDefinition)
    return false;
  if (const auto *Call = dyn_cast<CallExpr>(Code);
      Call && Call->getDirectCallee())
    if (Call->getDirectCallee()->getNameAsString() == "omp_get_thread_num")
      return true;
  if (const auto *Name = dyn_cast<Expr>(Code))
    if (const Variable *Root = Function.find(*Name))
      return llvm::any_of(
          timesBetween(Root->Writes, Team.Begin, Team.End), [&](Time When) {
            return picksThread(Function, Team, Function.Uses[When].Value,
                               Depth + 1);
          });
  return llvm::any_of(Code->children(), [&](const Stmt *Child) {
    return picksThread(Function, Team, Child, Depth);
  });
}

static bool dividesInside(const Outline &Function, const Scope &Loop) {
  bool Divides = false;
  Function.forEachScopeIn(Loop, [&](const Scope &Inner) {
    Divides |= Inner.Directive && dividesWork(*Inner.Directive);
  });
  return Divides;
}

std::vector<std::string> replicatedWrites(const Outline &Function,
                                          const Scope &Loop,
                                          const Program &Unit) {
  const Scope *Team = nearestDirective(Loop.Parent, [&](const Construct &Each) {
    bool IsOwn = Loop.Parent->Directive && &Each == &*Loop.Parent->Directive;
    return dividesWork(Each) || Each.blockKind() ||
           (Each.startsTeam() && !(IsOwn && Each.IsOnLoop)) || Each.offloads();
  });
  // Each thread that calls a `parallel for` runs all of it.
  const Scope *Own = Loop.Parent;
  if (!Team && Own->Directive && Own->Directive->IsOnLoop &&
      Own->Directive->startsTeam() && isCalledByAllThreads(Function, Unit))
    return summarize(Function, Loop, outerUses(Function, Loop),
                     /*IsParallel=*/false)
        .StoredThrough;
  if (!Team || !isRunByAll(*Team->Directive))
    return {};
  // A test may pick one thread, and an outer loop speaks for those in it.
  for (const Scope *Around = Loop.Parent; Around != Team;
       Around = Around->Parent)
    if (picksThread(Function, *Team, Around->Test) ||
        (Around->isLoop() && !dividesInside(Function, *Around)))
      return {};

  std::vector<const Scope *> Inner;
  if (dividesInside(Function, Loop))
    Inner = loopsIn(Function, Loop);
  std::vector<std::string> Found;
  for (const Use *Each : outerUses(Function, Loop)) {
    if (!Each->Writes || Each->Escapes || Each->InCallee ||
        Team->contains(Each->Root->DeclaredAt) ||
        isThreadPrivate(*Each->Root) ||
        llvm::any_of(Inner, [&](const Scope *Nested) {
          return Nested->contains(Function.timeOf(*Each));
        }))
      continue;
    const Scope *Around = Each->Place;
    while (Around != Team->Parent &&
           !(Around->Directive && (dividesWork(*Around->Directive) ||
                                   privatizes(Function, *Around, *Each))))
      Around = Around->Parent;
    if (Around == Team->Parent)
      Found.push_back(Each->Base);
  }
  return Found;
}

} // namespace apb::reader
