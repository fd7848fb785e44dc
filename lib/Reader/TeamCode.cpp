#include "TeamCode.h"
#include "Flow.h"
#include "LoopUses.h"
#include "Roles.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace apb::reader {

/// Whether one thread runs the statement, or each its own part of it.
static bool dividesWork(const Construct &Directive) {
  return Directive.hasAny({"for", "distribute", "loop", "single", "master",
                           "masked", "sections", "barrier"}) &&
         !(Directive.startsTeam() && !Directive.has("distribute"));
}

static bool isRunByAll(const Construct &Directive) {
  return Directive.startsTeam() && !Directive.IsOnLoop &&
         !Directive.IsSequential &&
         !Directive.hasAny({"master", "masked", "sections"});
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
    if (Around->Is == Scope::Kind::Branch ||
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

namespace {

/// Walks one region, from barrier to barrier.
class RaceFinder {
public:
  RaceFinder(const Outline &Function, const Scope &Team)
      : Function(Function), Team(Team) {}

  void run(std::vector<std::pair<const Scope *, std::string>> &Found);

private:
  /// Who makes a use.
  struct Agent {
    /// The construct that gives it to one thread; null if all make it.
    const Scope *Part = nullptr;
    /// The outermost loop around it in the region.
    const Scope *Loop = nullptr;
    bool IsLocked = false;
    bool IsPrivate = false;
  };

  Agent agentOf(const Use &Each) const;
  /// Whether \p Code depends on the number of the thread.
  bool picksThread(const Stmt *Code, unsigned Depth = 0) const;

  const Outline &Function;
  const Scope &Team;
};

} // namespace

bool RaceFinder::picksThread(const Stmt *Code, unsigned Depth) const {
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
            return picksThread(Function.Uses[When].Value, Depth + 1);
          });
  return llvm::any_of(Code->children(), [&](const Stmt *Child) {
    return picksThread(Child, Depth);
  });
}

RaceFinder::Agent RaceFinder::agentOf(const Use &Each) const {
  Agent Who{.IsLocked = Each.Exclusion.has_value(),
            .IsPrivate = Each.Root->isFunction() ||
                         isThreadPrivate(*Each.Root) ||
                         Team.contains(Each.Root->DeclaredAt)};
  for (const Scope *Around = Each.Place; Around != Team.Parent;
       Around = Around->Parent) {
    if (Around->isLoop())
      Who.Loop = Around;
    if (Around->Is == Scope::Kind::Branch && !Who.Part && Around->Test &&
        picksThread(Around->Test))
      Who.Part = Around;
    if (!Around->Directive)
      continue;
    const Construct &Directive = *Around->Directive;
    Who.IsLocked |= Directive.blockKind().has_value();
    Who.IsPrivate |=
        privatizes(Function, *Around, Each) ||
        (!Each.IsIndirect &&
         Directive.lists(Each.Root->Name, Role::FirstPrivate)) ||
        (Around == &Team && Directive.lists(Each.Base, Role::Reduction));
    if (dividesWork(Directive))
      Who.Part = Around;
  }
  return Who;
}

static bool endsWithBarrier(const Construct &Directive) {
  return Directive.has("barrier") ||
         (Directive.hasAny({"for", "loop", "single", "sections", "scope"}) &&
          !Directive.startsTeam() && !Directive.NoWait);
}

void RaceFinder::run(
    std::vector<std::pair<const Scope *, std::string>> &Found) {
  std::vector<const Scope *> Loops = loopsIn(Function, Team);
  if (Loops.empty())
    return;
  // Since the last barrier, the writes that are not a shared loop's. Those of
  // a loop without a barrier are its overlaps.
  std::map<std::pair<StringRef, bool>, Agent> Pending;
  for (const Use &Each : Function.usesIn(Team)) {
    const Scope *Edge = Each.Place;
    if (!Each.Root) {
      if (Edge->Directive && Edge->End == Function.timeOf(Each) &&
          endsWithBarrier(*Edge->Directive))
        Pending.clear();
      continue;
    }
    Agent Who = agentOf(Each);
    if (Who.IsPrivate || Each.InCallee ||
        llvm::any_of(Each.Subscripts, [&](const Expr *Subscript) {
          return picksThread(Subscript);
        }))
      continue;
    bool IsInSharedLoop =
        Who.Part && Who.Part->Directive && Who.Part->Directive->IsOnLoop;
    // What a call does with an address is unknown, unless it is a method's.
    bool Writes =
        Each.Writes &&
        (!Each.Escapes || isa_and_nonnull<CXXMemberCallExpr>(Each.Call));
    auto Earlier = Pending.find({Each.Base, Each.IsPointee});
    bool Follows = Earlier != Pending.end() &&
                   Earlier->second.Part != Who.Part &&
                   !(Earlier->second.IsLocked && Who.IsLocked) &&
                   (IsInSharedLoop || !Earlier->second.Part || !Who.Part);
    // A loop that all threads run reports its own writes.
    if (Follows || (Writes && !Who.Part && !Who.IsLocked && !Who.Loop))
      Found.emplace_back(Who.Loop ? Who.Loop : Loops.front(), Each.Base);
    if (Writes && !IsInSharedLoop)
      Pending[{Each.Base, Each.IsPointee}] = Who;
  }
}

std::vector<std::pair<const Scope *, std::string>>
racesOf(const Outline &Function) {
  std::vector<std::pair<const Scope *, std::string>> Found;
  for (const Scope &Each : Function.Scopes)
    if (Each.Directive && isRunByAll(*Each.Directive))
      RaceFinder(Function, Each).run(Found);
  return Found;
}

} // namespace apb::reader
