#include "Pending.h"
#include "Calls.h"
#include "clang/AST/Stmt.h"
#include "llvm/ADT/BitVector.h"

using namespace clang;

namespace apb::reader {

using Kind = Scope::Kind;

const Scope *elseOf(const Outline &Function, const Scope &Then) {
  const Scope *Next = Then.Test ? Function.scopeAt(Then.End + 1) : nullptr;
  return Next && Next->Test == Then.Test ? Next : nullptr;
}

bool isElse(const Outline &Function, const Scope &Branch) {
  const Scope *Before =
      Branch.Test ? Function.scopeAt(Branch.Begin - 1) : nullptr;
  return Before && Before->Test == Branch.Test;
}

static const Scope *teamAround(const Scope &Inner) {
  return nearestDirective(Inner.Parent, std::mem_fn(&Construct::startsTeam));
}

namespace {

class Walker {
public:
  Walker(const Outline &Function, const Scope &Task)
      : Function(Function), Task(Task), Seen(Function.Uses.size()) {}

  Pending run();

private:
  bool waits(const Scope &Passed) const;
  bool jumpsAway(Time When);
  void enter(const Scope &Span);
  void leave(const Scope &Span);

  const Outline &Function;
  const Scope &Task;
  llvm::BitVector Seen;
  std::vector<Time> Next;
  Pending Found;
};

} // namespace

/// Whether the task has ended when the directive \p Passed has.
bool Walker::waits(const Scope &Passed) const {
  const Construct &Directive = *Passed.Directive;
  if (Directive.has("taskgroup") || Directive.startsTeam())
    return Passed.contains(Task.Begin);
  if (teamAround(Passed) != teamAround(Task))
    return false;
  if (Directive.has("taskwait"))
    return !Directive.NoWait &&
           (Directive.Depends.empty() ||
            llvm::any_of(Task.Directive->Waits, [&](StringRef Ours) {
              return llvm::any_of(Directive.Waits, [&](StringRef Theirs) {
                return Ours.split(':').second == Theirs.split(':').second &&
                       !(Ours.starts_with("in:") && Theirs.starts_with("in:"));
              });
            }));
  return Directive.has("barrier") ||
         (Directive.hasAny({"for", "single", "sections", "scope"}) &&
          !Directive.NoWait);
}

/// Follows the jump that comes just before \p When, if one does.
bool Walker::jumpsAway(Time When) {
  auto Jump = Function.Jumps.find(When);
  if (Jump == Function.Jumps.end())
    return false;
  if (!isa<BreakStmt, ContinueStmt>(Jump->second)) {
    Found.Escapes = true;
    return isa<ReturnStmt>(Jump->second);
  }
  // A `break` may leave only a `switch`, so it goes both ways.
  const Use &After = Function.Uses[When];
  const Scope *Body = After.Place;
  if (Body->Begin == When)
    Body = Body->Parent;
  while (Body && Body->Is != Kind::Body)
    Body = Body->Parent;
  if (Body)
    Next.push_back(isa<BreakStmt>(Jump->second) ? Body->Parent->End
                                                : Body->End);
  return false;
}

void Walker::enter(const Scope &Span) {
  if (isTask(Span))
    Found.Tasks.push_back(&Span);
  else if (!Span.IsLambda)
    Next.push_back(Span.Begin + 1);
  if (isTask(Span) || Span.Is == Kind::Body ||
      (Span.Is == Kind::Branch && !isElse(Function, Span)))
    Next.push_back(Span.End + 1);
}

void Walker::leave(const Scope &Span) {
  if (Span.Is == Kind::Function || Span.IsLambda || isTask(Span)) {
    Found.Escapes = true;
  } else if (Span.Directive && waits(Span)) {
    Found.Waits.push_back(&Span);
  } else {
    const Scope *Else = elseOf(Function, Span);
    Next.push_back((Else ? Else->End : Span.End) + 1);
    if (Span.Is == Kind::Body)
      Next.push_back(Span.Parent->Begin + 1);
  }
}

Pending Walker::run() {
  for (Next = {Task.End + 1}; !Next.empty();) {
    Time When = Next.back();
    Next.pop_back();
    if (Seen.test(When))
      continue;
    Seen.set(When);
    if (jumpsAway(When))
      continue;
    if (const Scope *Edge = Function.scopeAt(When)) {
      Edge->Begin == When ? enter(*Edge) : leave(*Edge);
      continue;
    }
    Found.Uses.push_back(When);
    Next.push_back(When + 1);
  }
  llvm::sort(Found.Uses);
  std::ranges::sort(Found.Tasks, {}, &Scope::Begin);
  return std::move(Found);
}

Pending whilePending(const Outline &Function, const Scope &Task) {
  return Walker(Function, Task).run();
}

} // namespace apb::reader
