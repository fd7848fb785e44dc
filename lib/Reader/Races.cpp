#include "Races.h"
#include "LoopUses.h"
#include "Roles.h"
#include "TeamCode.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace apb::reader {
namespace {

/// Who makes a use.
struct Agent {
  /// The construct that gives it to one thread; null if all make it.
  const Scope *Part = nullptr;
  /// The outermost loop around it in the region.
  const Scope *Loop = nullptr;
  bool IsLocked = false;
  bool IsPrivate = false;

  bool has(StringRef Word) const {
    return Part && Part->Directive && Part->Directive->has(Word);
  }
  bool isSharedLoop() const {
    return Part && Part->Directive && Part->Directive->IsOnLoop;
  }
};

/// Walks one region, from barrier to barrier.
class RaceFinder {
public:
  RaceFinder(const Outline &Function, const Scope &Team, const Scope &FirstLoop,
             Races &Found)
      : Function(Function), Team(Team), FirstLoop(FirstLoop), Found(Found) {}

  /// With \p IsRepeat, it only looks for what is pending, up to a barrier.
  void walk(const Scope &Span, bool IsRepeat);

private:
  Agent agentOf(const Use &Each) const;
  bool writes(const Use &Each) const;
  void visit(const Use &Each, bool IsRepeat);

  const Outline &Function;
  const Scope &Team;
  const Scope &FirstLoop;
  Races &Found;
  /// Since the last barrier, the uses that are not a shared loop's. Those of a
  /// loop without a barrier are its overlaps.
  using Pending = std::map<std::pair<StringRef, bool>, Agent>;
  Pending Writers;
  Pending Readers;
};

} // namespace

Agent RaceFinder::agentOf(const Use &Each) const {
  Agent Who{.IsLocked = Each.Exclusion.has_value(),
            .IsPrivate = Each.Root->isFunction() ||
                         isThreadPrivate(*Each.Root) ||
                         Team.contains(Each.Root->DeclaredAt)};
  for (const Scope *Around = Each.Place; Around != Team.Parent;
       Around = Around->Parent) {
    if (Around->isLoop())
      Who.Loop = Around;
    if (!Who.Part && picksThread(Function, Team, Around->Test))
      Who.Part = Around;
    if (!Around->Directive)
      continue;
    const Construct &Directive = *Around->Directive;
    Who.IsLocked |= Directive.blockKind().has_value();
    Who.IsPrivate |= privatizes(Function, *Around, Each) ||
                     (!Each.IsIndirect &&
                      Directive.lists(Each.Root->Name, Role::FirstPrivate)) ||
                     ((Around == &Team || Directive.has("task")) &&
                      Directive.lists(Each.Base, Role::Reduction));
    bool IsOwnThread = Directive.hasAny({"section", "task"});
    if ((dividesWork(Directive) && Directive.IsOnLoop) ||
        ((IsOwnThread || dividesWork(Directive) ||
          (Around == &Team && !isRunByAll(Directive))) &&
         !Who.has("section") && !Who.has("task") && !Who.isSharedLoop()))
      Who.Part = Around;
  }
  return Who;
}

/// A callee that has directives is taken to share its work among the threads.
bool RaceFinder::writes(const Use &Each) const {
  if (!Each.Writes || !(Each.Escapes || Each.InCallee))
    return Each.Writes;
  const Outline *Callee = Function.calleeOf(Each.Call);
  if (!Callee)
    return Each.Call != nullptr;
  return !Callee->HasDirectives &&
         llvm::any_of(Callee->Uses, [](const Use &Inner) {
           return Inner.Writes &&
                  (Inner.IsIndirect || !Inner.Root->IsAutomatic);
         });
}

/// Whether nothing orders \p Later after \p Earlier.
static bool mayMeet(const Agent &Earlier, const Agent &Later, StringRef Base) {
  if (Earlier.Part == Later.Part || (Earlier.IsLocked && Later.IsLocked))
    return false;
  auto DependsOn = [&](const Agent &Who) {
    return Who.has("task") &&
           llvm::any_of(Who.Part->Directive->Waits, [&](StringRef Wait) {
             return snapshot::variableOf(Wait.split(": ").second) ==
                    snapshot::variableOf(Base);
           });
  };
  if (Earlier.has("task"))
    return !(DependsOn(Earlier) && DependsOn(Later));
  if (Earlier.Part && Later.Part && Earlier.Part->contains(Later.Part->Begin))
    return Later.has("section");
  return Later.isSharedLoop() || Later.has("section") || !Earlier.Part ||
         !Later.Part;
}

void RaceFinder::visit(const Use &Each, bool IsRepeat) {
  Agent Who = agentOf(Each);
  if (Who.IsPrivate ||
      llvm::any_of(Each.Subscripts, [&](const Expr *Subscript) {
        return picksThread(Function, Team, Subscript);
      }))
    return;
  bool Writes = writes(Each);
  if (!Writes && (Each.InCallee || Each.Escapes) &&
      Function.calleeOf(Each.Call))
    return;
  std::pair<StringRef, bool> Memory(Each.Base, Each.IsPointee);
  auto Meets = [&](const Pending &Earlier) {
    auto Entry = Earlier.find(Memory);
    return Entry != Earlier.end() && mayMeet(Entry->second, Who, Each.Base);
  };
  // A loop that all threads run reports its own plain writes.
  bool IsByAll = !Who.Part && !Who.IsLocked &&
                 (!Who.Loop || Each.Escapes || Each.InCallee);
  if (Meets(Writers) ||
      (Writes && (IsByAll || (!Who.isSharedLoop() && Meets(Readers)))))
    Found[Who.Loop ? Who.Loop : &FirstLoop].push_back(Each.Base);
  if (!Who.isSharedLoop() && !IsRepeat)
    (Writes ? Writers : Readers)[Memory] = Who;
}

static bool endsWithBarrier(const Construct &Directive) {
  return Directive.has("barrier") ||
         (Directive.hasAny({"for", "loop", "single", "sections", "scope"}) &&
          !Directive.startsTeam() && !Directive.NoWait);
}

void RaceFinder::walk(const Scope &Span, bool IsRepeat) {
  for (const Use &Each : Function.usesIn(Span)) {
    if (Each.Root) {
      visit(Each, IsRepeat);
      continue;
    }
    const Scope &Edge = *Each.Place;
    if (Edge.End != Function.timeOf(Each))
      continue;
    if (Edge.Directive && endsWithBarrier(*Edge.Directive)) {
      if (IsRepeat)
        return;
      Writers.clear();
      Readers.clear();
    } else if (Edge.Directive &&
               Edge.Directive->hasAny({"taskwait", "taskgroup"})) {
      if (IsRepeat)
        return;
      for (Pending *List : {&Writers, &Readers})
        std::erase_if(
            *List, [](const auto &Entry) { return Entry.second.has("task"); });
    } else if (Edge.Is == Scope::Kind::Body && !IsRepeat &&
               nearestDirective(
                   &Edge, [](const Construct &) { return true; }) == &Team) {
      walk(Edge, /*IsRepeat=*/true);
    }
  }
}

Races racesOf(const Outline &Function) {
  Races Found;
  for (const Scope &Each : Function.Scopes) {
    if (!Each.Directive || !Each.Directive->startsTeam() ||
        Each.Directive->IsOnLoop || Each.Directive->IsSequential)
      continue;
    if (std::vector<const Scope *> Loops = loopsIn(Function, Each);
        !Loops.empty())
      RaceFinder(Function, Each, *Loops.front(), Found)
          .walk(Each, /*IsRepeat=*/false);
  }
  return Found;
}

} // namespace apb::reader
