#include "LoopUses.h"
#include "Binding.h"
#include "Flow.h"
#include "llvm/ADT/MapVector.h"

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

snapshot::Uses summarize(const Outline &Function, const Scope &Loop,
                         ArrayRef<const Use *> Outer, bool WithLifetimes) {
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
  }
  for (auto [Root, Written] : IsWritten) {
    (Written ? Result.Written : Result.ReadOnly).push_back(Root->Name);
    if (Written && WithLifetimes && isSetFirst(Function, *Root, Loop))
      Result.SetFirst.push_back(Root->Name);
    if (Written && WithLifetimes && isDeadAfter(Function, *Root, Loop))
      Result.DeadAfter.push_back(Root->Name);
  }
  return Result;
}

} // namespace apb::reader
