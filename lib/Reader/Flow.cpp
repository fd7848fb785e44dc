#include "Flow.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace apb::reader {

ArrayRef<Time> timesBetween(ArrayRef<Time> Times, Time Begin, Time End) {
  return {lower_bound(Times, Begin), lower_bound(Times, std::max(Begin, End))};
}

static bool readsOnlySince(const Outline &Function, const Variable &Subject,
                           Time Since, Time End) {
  return all_of(timesBetween(Subject.Uses, Since, End), [&](Time When) {
    return !Function.Uses[When].Reads || Function.Uses[When].SetAt >= Since;
  });
}

bool isSetFirst(const Outline &Function, const Variable &Subject,
                const Scope &Span) {
  return readsOnlySince(Function, Subject, Span.Begin, Span.End);
}

bool isDeadAfter(const Outline &Function, const Variable &Subject,
                 const Scope &Loop) {
  if (!Subject.IsAutomatic || Subject.Escapes || Function.HasGoto)
    return false;
  size_t Next = lower_bound(Subject.Uses, Loop.End) - Subject.Uses.begin();
  if (Next < Subject.Uses.size() && Subject.EarliestSetAfter[Next] < Loop.End)
    return false;
  // An outer loop leads back to earlier reads.
  for (const Scope *Outer = Loop.Parent; Outer; Outer = Outer->Parent) {
    if (Outer->Is != Scope::Kind::Body)
      continue;
    if (Outer->contains(Subject.DeclaredAt))
      break;
    if (!readsOnlySince(Function, Subject, Outer->Begin, Loop.End) ||
        any_of(timesBetween(Subject.Uses, Outer->Parent->Begin, Outer->Begin),
               [&](Time When) { return Function.Uses[When].Reads; }))
      return false;
  }
  return true;
}

Time horizon(const Outline &Function, Time From, Time To) {
  Time Last = To;
  for (const Scope *Outer = Function.Uses[To].Place;
       Outer && !Outer->contains(From); Outer = Outer->Parent)
    if (Outer->Is == Scope::Kind::Body)
      Last = Outer->Parent->End;
  return Last;
}

} // namespace apb::reader
