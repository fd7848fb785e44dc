#include "CallMatching.h"
#include "Functions.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace apb::snapshot;

namespace apb::judge {

/// Pairs those that have no partner yet. If one side has more, as for a cut-off
/// that repeats the calls, the parallel ones go first.
void CallPairs::pairInOrder(Calls Wanted, Calls Got) {
  for (Calls *Side : {&Wanted, &Got})
    erase_if(*Side, [&](const Call *Each) { return partnerOf(Each); });
  if (Wanted.size() != Got.size())
    for (Calls *Side : {&Wanted, &Got})
      std::ranges::stable_partition(*Side, &Call::isParallel);
  for (auto [Ours, Theirs] : zip(Wanted, Got)) {
    Partners[Ours] = Theirs;
    Partners[Theirs] = Ours;
  }
}

/// All are calls of one function by another.
void CallPairs::pairAll(Calls Wanted, Calls Got) {
  // A copy with tasks may take its depth as one more argument.
  size_t Common = SIZE_MAX;
  for (const Call *Each : concat<const Call *>(Wanted, Got))
    Common = std::min(Common, Each->Arguments.size());
  auto ArgumentsOf = [&](const Call *Each) {
    std::string Text = join(ArrayRef(Each->Arguments).take_front(Common), ",");
    std::erase(Text, ' ');
    return Text;
  };
  std::map<std::string, std::pair<Calls, Calls>> Alike;
  for (const Call *Each : Wanted)
    Alike[ArgumentsOf(Each)].first.push_back(Each);
  for (const Call *Each : Got)
    Alike[ArgumentsOf(Each)].second.push_back(Each);
  for (const auto &[Ours, Theirs] : make_second_range(Alike))
    pairInOrder(Ours, Theirs);
  pairInOrder(std::move(Wanted), std::move(Got));
}

CallPairs::CallPairs(const Snapshot &Reference, const Snapshot &Candidate) {
  FunctionNames Names(Reference, Candidate);
  std::map<std::pair<StringRef, StringRef>, std::pair<Calls, Calls>> Groups;
  for (bool IsWanted : {true, false}) {
    const Snapshot &Side = IsWanted ? Reference : Candidate;
    if (!Side.Calls)
      continue;
    for (const Call &Each : *Side.Calls) {
      auto &[Wanted, Got] = Groups[{Names.commonName(Each.Function),
                                    Names.commonName(Each.ID.Callee)}];
      (IsWanted ? Wanted : Got).push_back(&Each);
      Calls &Own = ByFunction[{&Side, Each.Function}];
      Own.push_back(&Each);
      Siblings[&Each] = &Own;
    }
  }
  for (auto &[Wanted, Got] : make_second_range(Groups))
    pairAll(std::move(Wanted), std::move(Got));
}

const Call *CallPairs::find(const Call &Near, const CallID &ID) const {
  ArrayRef<const Call *> All = siblingsOf(Near);
  const auto *Found =
      find_if(All, [&](const Call *Each) { return Each->ID == ID; });
  return Found == All.end() ? nullptr : *Found;
}

} // namespace apb::judge
