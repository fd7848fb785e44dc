#include "Synchronization.h"
#include "LoopUses.h"
#include "Roles.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;
using apb::snapshot::BlockKind;

namespace apb::reader {

/// Whether iterations reach the same memory by \p Each.
static bool isShared(const Use &Each, const snapshot::Sharing &Shares) {
  if (llvm::any_of(Shares.Reductions, [&](const snapshot::Reduction &Item) {
        return Item.Target.Base == Each.Base;
      }))
    return false;
  return Each.IsIndirect || Each.Root->isFunction() ||
         llvm::is_contained(Shares.Shared, Each.Root->Name);
}

namespace {

/// Two uses exclude each other only under the same one.
struct Lock {
  BlockKind Kind;
  std::string Name;

  bool operator==(const Lock &) const = default;
};

} // namespace

static std::optional<Lock> lockOf(const Use &Each, const Scope &Loop) {
  std::optional<Lock> Found;
  if (Each.CalleeBlock)
    Found = {*Each.CalleeBlock, ""};
  for (const Scope *Around = Each.Place; Around != &Loop;
       Around = Around->Parent)
    if (Around->Directive && Around->Directive->blockKind())
      Found = {*Around->Directive->blockKind(), Around->Directive->Label};
  return Found;
}

static void addProtection(ArrayRef<const Use *> Uses, const Scope &Loop,
                          const ASTContext &Context, snapshot::Loop &Result) {
  const auto *First = llvm::find_if(Uses, [&](const Use *Each) {
    return Each->Writes && lockOf(*Each, Loop);
  });
  if (First == Uses.end())
    return;
  const Use &Like = **First;
  Lock Held = *lockOf(Like, Loop);
  unsigned Bare = llvm::count_if(
      Uses, [&](const Use *Each) { return lockOf(*Each, Loop) != Held; });
  if (Bare > 0 || Held.Kind == BlockKind::Ordered || Like.Update.empty() ||
      llvm::any_of(
          Uses, [&](const Use *Each) { return Each->Update != Like.Update; }))
    return Result.Protections.push_back({Like.Base, Held.Kind, Bare});

  snapshot::Item Target{Like.Base};
  const Expr *Base = Like.Code;
  while (const auto *Element = dyn_cast_or_null<ArraySubscriptExpr>(Base))
    Base = Element->getBase()->IgnoreParenImpCasts();
  if (Base)
    Target.Extents = extentsOf(*Base, Context);
  snapshot::Sharing &Shares = Result.Shares;
  Shares.Reductions.push_back({Target, Like.Update, "", Held.Kind});
  Shares.Implicit.push_back(Like.Base);
  std::erase(Shares.Shared, Like.Base);
}

void addProtections(const Binding &Bound, const Outline &Function,
                    ArrayRef<const Use *> Outer, const ASTContext &Context,
                    snapshot::Loop &Result) {
  const SourceManager &Sources = Context.getSourceManager();
  Function.forEachScopeIn(*Bound.Loop, [&](const Scope &Inner) {
    if (!Inner.Directive || !Inner.Directive->blockKind())
      return;
    SourceLocation Place = Inner.Code->getBeginLoc();
    Result.Blocks.push_back({Sources.getExpansionLineNumber(Place),
                             Sources.getExpansionColumnNumber(Place),
                             *Inner.Directive->blockKind()});
  });
  std::map<StringRef, std::vector<const Use *>> ByBase;
  for (const Use *Each : Outer) {
    bool OnlyFindsMemory =
        !Each->Writes && (Each->IsPointer || Each->Root->isFunction());
    if (!OnlyFindsMemory && isShared(*Each, Result.Shares))
      ByBase[Each->Base].push_back(Each);
  }
  for (const auto &[Base, Uses] : ByBase)
    addProtection(Uses, *Bound.Loop, Context, Result);
}

/// Whether all that \p Bound started has ended when \p Passed has.
static bool waitsFor(const Binding &Bound, const Scope &Passed) {
  const Construct &Next = *Passed.Directive;
  if (!Bound.own().isOpenMP())
    return Next.has("wait");
  bool IsTask = Bound.own().hasAny({"task", "taskloop"}) ||
                (Bound.Device && Bound.Device->Directive->NoWait);
  if (Passed.contains(Bound.Loop->Begin) && Next.has("taskgroup"))
    return IsTask;
  if (Passed.contains(Bound.Loop->Begin) && Next.startsTeam())
    return !Bound.Device || !IsTask;
  return Next.has("barrier") || (IsTask && Next.has("taskwait")) ||
         (Next.hasAny({"for", "single", "sections", "scope"}) &&
          !Next.startsTeam() && !Next.NoWait && &Passed != Bound.Own);
}

/// Whether \p Later waits for the loop by `depend`, or by sharing its queue.
static bool isQueuedBehind(const Binding &Bound, const Use &Later) {
  const Construct &Started =
      *(Bound.Device ? Bound.Device : Bound.Own)->Directive;
  return nearestDirective(Later.Place, [&](const Construct &Around) {
    return llvm::any_of(Around.Waits, [&](StringRef Theirs) {
      return llvm::any_of(Started.Waits, [&](StringRef Ours) {
        return Ours.split(':').second == Theirs.split(':').second &&
               !(Ours.starts_with("in:") && Theirs.starts_with("in:"));
      });
    });
  });
}

std::vector<std::string> overlapsOf(const Binding &Bound,
                                    const Outline &Function,
                                    const snapshot::Sharing &Shares) {
  using Memory = std::pair<StringRef, bool>;
  std::map<Memory, bool> IsWritten;
  for (const Use *Each : outerUses(Function, *Bound.Loop, Bound.Own)) {
    const std::string &Name = Each->Root->Name;
    bool IsCopy = !llvm::is_contained(Shares.LastPrivate, Name) &&
                  (llvm::is_contained(Shares.Private, Name) ||
                   llvm::is_contained(Shares.FirstPrivate, Name));
    if (!Each->Root->isFunction() && (Each->IsIndirect || !IsCopy))
      IsWritten[{Each->Base, Each->IsPointee}] |= Each->Writes;
  }
  std::vector<std::string> Found;
  // Returns whether it met a barrier.
  auto Scan = [&](Time Begin, Time End) {
    for (Time When = Begin; When < End; ++When) {
      const Use &Later = Function.Uses[When];
      const Scope *Passed = Later.Place;
      if (!Later.Root && Passed->Directive && Passed->End == When &&
          waitsFor(Bound, *Passed))
        return true;
      auto Same = IsWritten.find({Later.Base, Later.IsPointee});
      if (Same != IsWritten.end() && (Same->second || Later.Writes) &&
          !isQueuedBehind(Bound, Later))
        Found.push_back(Later.Base);
    }
    return false;
  };
  Time From = Bound.Loop->End;
  for (const Scope *Around = Bound.Loop->Parent; Around;
       Around = Around->Parent) {
    if (Around->Is != Scope::Kind::Body && Around->Parent)
      continue;
    if (Scan(From, Around->End))
      return Found;
    From = Around->End;
    if (Around->Parent)
      Scan(Around->Begin, Bound.Loop->End);
  }
  // The function returns, and its caller may use anything.
  for (const auto &[Where, Written] : IsWritten)
    if (Written)
      Found.push_back(Where.first.str());
  return Found;
}

/// Whether one thread runs the statement, or each its own part of it.
static bool dividesWork(const Construct &Directive) {
  return Directive.hasAny({"for", "distribute", "loop", "single", "master",
                           "masked", "sections", "barrier"}) &&
         !(Directive.startsTeam() && !Directive.has("distribute"));
}

static bool dividesInside(const Outline &Function, const Scope &Loop) {
  bool Divides = false;
  Function.forEachScopeIn(Loop, [&](const Scope &Inner) {
    Divides |= Inner.Directive && dividesWork(*Inner.Directive);
  });
  return Divides;
}

std::vector<std::string> replicatedWrites(const Outline &Function,
                                          const Scope &Loop) {
  const Scope *Team = nearestDirective(Loop.Parent, [&](const Construct &Each) {
    bool IsOwn = Loop.Parent->Directive && &Each == &*Loop.Parent->Directive;
    return dividesWork(Each) || Each.blockKind() ||
           (Each.startsTeam() && !(IsOwn && Each.IsOnLoop)) || Each.offloads();
  });
  if (!Team || !Team->Directive->startsTeam() || Team->Directive->IsOnLoop ||
      Team->Directive->hasAny({"master", "masked", "sections"}) ||
      Team->Directive->IsSequential)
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

} // namespace apb::reader
