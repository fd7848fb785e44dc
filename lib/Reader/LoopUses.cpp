#include "LoopUses.h"
#include "Binding.h"
#include "Flow.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;
using namespace llvm;

namespace apb::reader {

static bool isIndex(const Outline &Function, const Scope &Around,
                    StringRef Name) {
  const Construct &Directive = *Around.Directive;
  // `simd` gives its indices their last values.
  if (!Directive.IsOnLoop || Directive.has("simd") ||
      (Directive.isOpenMP() && Directive.IsSequential))
    return false;
  const Scope *Next = &Around;
  while (Next && Next->Directive)
    Next = Function.scopeAt(Next->Begin + 1);
  if (!Next || !Next->isLoop())
    return false;
  if (Directive.Collapse < 2 && Directive.OrderedDepth < 2)
    return indexOf(*Next->Code) == Name;
  return any_of(bind(Function, *Next)->Nest, [&](const Scope *Loop) {
    return indexOf(*Loop->Code) == Name;
  });
}

bool privatizes(const Outline &Function, const Scope &Around, const Use &Each) {
  const Construct &Directive = *Around.Directive;
  const std::string &Name = Each.Root->Name;
  if (Each.IsIndirect || Each.InCallee ||
      Directive.lists(Name, Role::LastPrivate) ||
      Directive.lists(Name, Role::Linear))
    return false;
  return Directive.lists(Name, Role::Private) ||
         (Each.Writes && Directive.lists(Name, Role::FirstPrivate)) ||
         isIndex(Function, Around, Name);
}

std::vector<const Use *> outerUses(const Outline &Function, const Scope &Span,
                                   const Scope *Except) {
  std::vector<const Use *> Found;
  for (const Use &Each : Function.usesIn(Span)) {
    if (!Each.Root ||
        (!Each.IsIndirect && Span.contains(Each.Root->DeclaredAt)))
      continue;
    const Scope *Around = Each.Place;
    while (Around != &Span && !(Around->Directive && Around != Except &&
                                privatizes(Function, *Around, Each)))
      Around = Around->Parent;
    if (Around == &Span)
      Found.push_back(&Each);
  }
  return Found;
}

/// Whether the loop or its team gives \p Pointer the result of a call or of
/// `new`.
static bool isAllocated(const Outline &Function, const Scope &Loop,
                        const Variable &Pointer) {
  const Scope *Team =
      nearestDirective(&Loop, std::mem_fn(&Construct::startsTeam));
  return any_of(
      timesBetween(Pointer.Writes, (Team ? Team : &Loop)->Begin, Loop.End),
      [&](Time When) {
        const Use &Write = Function.Uses[When];
        return Write.Value && Write.isWholeVariable() &&
               isa<CallExpr, CXXNewExpr>(Write.Value->IgnoreParenCasts());
      });
}

/// What the loop's own variables have to keep if a tool declares them outside.
static void addLocals(const Outline &Function, const Scope &Loop,
                      snapshot::Uses &Result) {
  for (const Use &Each : Function.usesIn(Loop)) {
    if (!Each.Root || Each.Root->DeclaredAt != Function.timeOf(Each))
      continue;
    const Variable &Local = *Each.Root;
    if (!Local.isScalar())
      Result.Allocated.push_back(Local.Name);
    else if (Each.Value && !Function.HasGoto &&
             !is_contained(Result.Written, Local.Name))
      Result.SetFirst.push_back(Local.Name);
  }
}

static void addLimits(const Outline &Function, const Scope &Loop,
                      snapshot::Uses &Result) {
  for (const Use &Each : Function.usesIn(Loop))
    if (Each.Root && Each.Place->isLoop() && !Each.Writes &&
        !Loop.contains(Each.Root->DeclaredAt))
      Result.Limits.push_back(Each.Root->Name);
}

snapshot::Uses summarize(const Outline &Function, const Scope &Loop,
                         ArrayRef<const Use *> Outer, bool IsParallel) {
  snapshot::Uses Result;
  SmallMapVector<const Variable *, bool, 16> IsWritten;
  for (const Use *Each : Outer) {
    if (Each->Root->isFunction()) {
      Result.Calls.push_back(StringRef(Each->Base).drop_back(2).str());
    } else if (!Loop.contains(Each->Root->DeclaredAt)) {
      IsWritten[Each->Root] |= Each->Writes && !Each->IsIndirect;
      if (Each->Writes && Each->IsIndirect)
        Result.StoredThrough.push_back(Each->Base);
    }
    if (IsParallel && Each->Writes && Each->IsIndirect &&
        isAllocated(Function, Loop, *Each->Root))
      Result.Allocated.push_back(Each->Root->Name);
  }
  if (IsParallel) {
    addLimits(Function, Loop, Result);
    addLocals(Function, Loop, Result);
  }
  for (auto [Root, Written] : IsWritten) {
    (Written ? Result.Written : Result.ReadOnly).push_back(Root->Name);
    if (Written && IsParallel && isSetFirst(Function, *Root, Loop))
      Result.SetFirst.push_back(Root->Name);
    if (Written && IsParallel && isDeadAfter(Function, *Root, Loop))
      Result.DeadAfter.push_back(Root->Name);
  }
  return Result;
}

std::vector<std::string> namesIn(const Outline &Function, const Scope &Loop) {
  SmallSetVector<StringRef, 16> Names;
  for (const Use &Each : Function.usesIn(Loop))
    if (Each.Root && !Each.InCallee)
      Names.insert(Each.Root->Name);
  return {Names.begin(), Names.end()};
}

static bool isInvariant(const Outline &Function, const Scope &Loop,
                        const Stmt &Code) {
  if (isa<CallExpr>(Code))
    return false;
  if (const auto *Name = dyn_cast<Expr>(&Code))
    if (const Variable *Root = Function.find(*Name))
      return !Loop.contains(Root->DeclaredAt) &&
             timesBetween(Root->Writes, Loop.Begin, Loop.End).empty();
  return all_of(Code.children(), [&](const Stmt *Child) {
    return !Child || isInvariant(Function, Loop, *Child);
  });
}

static bool followsIndex(const Outline &Function, const Scope &Loop,
                         const Expr &Subscript) {
  const Expr *Bare = Subscript.IgnoreParenImpCasts();
  const auto *Sum = dyn_cast<BinaryOperator>(Bare);
  if (!Sum) {
    std::string Name = variableName(*Bare);
    return !Name.empty() && Name == indexOf(*Loop.Code);
  }
  return Sum->isAdditiveOp() &&
         ((followsIndex(Function, Loop, *Sum->getLHS()) &&
           isInvariant(Function, Loop, *Sum->getRHS())) ||
          (followsIndex(Function, Loop, *Sum->getRHS()) &&
           isInvariant(Function, Loop, *Sum->getLHS())));
}

bool isOwnElement(const Outline &Function, const Scope &Loop, const Use &Each) {
  return !Each.Escapes && !Loop.contains(Each.Root->DeclaredAt) &&
         any_of(Each.Subscripts, [&](const Expr *Subscript) {
           return followsIndex(Function, Loop, *Subscript);
         });
}

} // namespace apb::reader
