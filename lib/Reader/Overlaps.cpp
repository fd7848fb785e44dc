#include "Overlaps.h"
#include "LoopUses.h"
#include <set>

using namespace clang;

namespace apb::reader {

/// Whether all that \p Bound started has ended when \p Passed has.
static bool waitsFor(const Binding &Bound, const Scope &Passed) {
  const Construct &Next = *Passed.Directive;
  if (!Bound.own().isOpenMP()) {
    const Construct &Started =
        *(Bound.Device ? Bound.Device : Bound.Own)->Directive;
    if (!Started.NoWait)
      return &Passed == Bound.Device;
    return Next.has("wait") &&
           (Next.Waits.empty() ||
            llvm::is_contained(Next.Waits, Started.Waits.front()));
  }
  bool IsTask = Bound.own().hasAny({"task", "taskloop"}) ||
                (Bound.Device && Bound.Device->Directive->NoWait);
  if (Passed.contains(Bound.Loop->Begin) && Next.has("taskgroup"))
    return IsTask;
  if (Passed.contains(Bound.Loop->Begin) && Next.startsTeam())
    return (!Bound.Device || !IsTask) &&
           !(Bound.League && &Passed == Bound.Own);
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

namespace {

class OverlapFinder {
public:
  OverlapFinder(const Binding &Bound, const Outline &Function,
                const snapshot::Sharing &Shares, Digests &Code);

  std::vector<std::string> run();

private:
  /// A base, and whether it is data and not the pointer to that.
  using Memory = std::pair<StringRef, bool>;
  struct Touches {
    bool Writes = false;
    std::vector<const Use *> Uses;
  };

  /// Returns whether it met a barrier.
  bool scan(Time Begin, Time End);
  bool staysOnThread(const Touches &Earlier, const Use &Later);
  void addWritten();
  Memory memoryOf(const Use &Each) const;

  const Binding &Bound;
  const Outline &Function;
  Digests &Code;
  std::map<Memory, Touches> Touched;
  std::set<std::string> Found;
};

} // namespace

OverlapFinder::Memory OverlapFinder::memoryOf(const Use &Each) const {
  auto Origin = Each.IsPointee ? Function.Origins.find(Each.Base)
                               : Function.Origins.end();
  return {Origin == Function.Origins.end() ? Each.Base : Origin->second,
          !Each.IsPointer};
}

OverlapFinder::OverlapFinder(const Binding &Bound, const Outline &Function,
                             const snapshot::Sharing &Shares, Digests &Code)
    : Bound(Bound), Function(Function), Code(Code) {
  for (const Use *Each : outerUses(Function, *Bound.Loop, Bound.Own)) {
    const std::string &Name = Each->Root->Name;
    bool IsCopy = !llvm::is_contained(Shares.LastPrivate, Name) &&
                  (llvm::is_contained(Shares.Private, Name) ||
                   llvm::is_contained(Shares.FirstPrivate, Name));
    if (Each->Root->isFunction() || (IsCopy && !Each->IsIndirect))
      continue;
    Touches &Entry = Touched[memoryOf(*Each)];
    Entry.Writes |= Each->Writes;
    Entry.Uses.push_back(Each);
  }
}

/// Loops with one header and one static schedule give a thread the same
/// iterations, and so the same elements.
bool OverlapFinder::staysOnThread(const Touches &Earlier, const Use &Later) {
  const Construct &Own = Bound.own();
  if (!Own.Schedule.starts_with("static") || Own.has("simd") ||
      Own.Collapse > 1)
    return false;
  const Scope *Next = nearestDirective(
      Later.Place, [](const Construct &Each) { return Each.has("for"); });
  const Scope *Loop = Next ? Function.scopeAt(Next->Begin + 1) : nullptr;
  return Loop && Next->Directive->Words == Own.Words &&
         Next->Directive->Schedule == Own.Schedule &&
         Next->Directive->Collapse == 1 &&
         Code.haveSameHeader(*Bound.Loop->Code, *Loop->Code) &&
         isOwnElement(Function, *Loop, Later) &&
         llvm::all_of(Earlier.Uses, [&](const Use *Each) {
           return Each->Code && Code.areSame(*Each->Code, *Later.Code);
         });
}

void OverlapFinder::addWritten() {
  for (const auto &[Where, Entry] : Touched)
    if (Entry.Writes)
      Found.insert(Where.first.str());
}

bool OverlapFinder::scan(Time Begin, Time End) {
  // Past this many uses without a barrier, any of them may conflict.
  constexpr Time Furthest = 2000;
  for (Time When = Begin; When < End; ++When) {
    const Use &Later = Function.Uses[When];
    const Scope *Passed = Later.Place;
    if (!Later.Root && Passed->Directive && Passed->End == When) {
      bool MayBeSkipped = Passed->Parent->Is == Scope::Kind::Branch &&
                          !Passed->Parent->contains(Bound.Loop->Begin);
      if (!MayBeSkipped && waitsFor(Bound, *Passed))
        return true;
      // A data region does not wait before it copies back.
      if (Passed->Directive->hasAny({"data", "update"}) &&
          !Passed->Directive->NoWait)
        for (const DataItem &Item : Passed->Directive->Data)
          if (snapshot::copiesOut(Item.Transfer) &&
              Touched[{Item.Base, true}].Writes)
            Found.insert(Item.Base);
    }
    auto Same = Touched.find(memoryOf(Later));
    if (Same != Touched.end() &&
        (Same->second.Writes || (Later.Writes && !Same->second.Uses.empty())) &&
        !isQueuedBehind(Bound, Later) && !staysOnThread(Same->second, Later))
      Found.insert(Later.Base);
    if (When - Begin == Furthest) {
      addWritten();
      return true;
    }
  }
  return false;
}

std::vector<std::string> OverlapFinder::run() {
  Time From = Bound.Loop->End;
  for (const Scope *Around = Bound.Loop->Parent; Around;
       Around = Around->Parent) {
    if (Around->Is != Scope::Kind::Body && Around->Parent)
      continue;
    if (scan(From, Around->End))
      break;
    From = Around->End;
    // A loop leads back to its start, and a function to any code at all.
    if (Around->Parent)
      scan(Around->Begin, Bound.Loop->End);
    else
      addWritten();
  }
  return {Found.begin(), Found.end()};
}

std::vector<std::string> overlapsOf(const Binding &Bound,
                                    const Outline &Function,
                                    const snapshot::Sharing &Shares,
                                    Digests &Code) {
  return OverlapFinder(Bound, Function, Shares, Code).run();
}

} // namespace apb::reader
